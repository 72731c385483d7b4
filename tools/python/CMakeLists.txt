# A copy beside the compiler, for PYTHONPATH.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  asc_clang/*.py asc_clang/py.typed)
foreach(file IN LISTS files ITEMS pyproject.toml)
  configure_file(${file} "${ASC_RESOURCE_DIR}/python/${file}" COPYONLY)
endforeach()

find_program(ASC_PYTHON python3 HINTS "${LLVM_TOOLS_BINARY_DIR}" /usr/bin REQUIRED)
configure_file(asc-op.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/asc-op" @ONLY)
install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/asc-op" DESTINATION bin)

# With this, Debian's Python imports the package from the .deb.
if(ASC_PYTHON MATCHES "^/usr/bin/")
  file(CONFIGURE OUTPUT asc_clang.pth CONTENT "../../asc/python\n")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/asc_clang.pth"
    DESTINATION lib/python3/dist-packages)
endif()
