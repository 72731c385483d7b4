# gdb looks for a library's printers beside it, under this name.
set(script "libasc_runtime.so.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}-gdb.py")
configure_file(printers.py "${ASC_RESOURCE_DIR}/lib/${script}" COPYONLY)

configure_file(asc-gdb.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/asc-gdb" @ONLY)
install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/asc-gdb" DESTINATION bin)

# It also looks here, and trusts this folder if the prefix is the system's.
install(CODE "file(INSTALL \"${ASC_RESOURCE_DIR}/lib/${script}\" DESTINATION
  \"\${CMAKE_INSTALL_PREFIX}/share/gdb/auto-load/usr/${ASC_RESOURCE_SUBDIR}/lib\")")
