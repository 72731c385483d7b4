configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

asc_tablegen(ascChipsJson asc-chip-tblgen
  "${PROJECT_SOURCE_DIR}/include/asc/Basic/Chips.td"
  "${CMAKE_CURRENT_BINARY_DIR}/chips.json" --gen-json)
asc_tablegen(ascFunctionList asc-tblgen
  "${PROJECT_SOURCE_DIR}/include/asc/Intrinsics/Intrinsics.td"
  "${CMAKE_CURRENT_BINARY_DIR}/functions.txt" --gen-names)

find_program(ASC_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
add_custom_target(check-asc
  COMMAND "${ASC_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS asc-clang asc-clangd asc-tblgen ASCPlugin ascChipsJson ascFunctionList
          ascReference
  USES_TERMINAL)

add_subdirectory(bench)
add_subdirectory(Unit)
