# A copy beside the compiler, for PYTHONPATH.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  asc_clang/*.py asc_clang/py.typed pyproject.toml)
foreach(file IN LISTS files)
  configure_file(${file} "${ASC_RESOURCE_DIR}/python/${file}" COPYONLY)
endforeach()
