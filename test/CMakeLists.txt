configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(ASC_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
add_custom_target(check-asc
  COMMAND "${ASC_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS asc-clang asc-clangd asc-tblgen ASCPlugin ascReference
  USES_TERMINAL)

add_subdirectory(bench)
