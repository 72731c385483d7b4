add_executable(asc-host Confine.cpp Main.cpp)
target_link_libraries(asc-host PRIVATE
  ascRuntimeHeaders asc_runtime ${CMAKE_DL_LIBS})
set_target_properties(asc-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${ASC_RESOURCE_DIR}/bin"
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../lib")
add_dependencies(asc-clang asc-host)
