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

# The tests that run kernels, for AArch64 under QEMU. check-asc has a few of them.
if(TARGET asc_runtime_aarch64)
  set(under_qemu "${ASC_LIT}" -sv -Dqemu "${CMAKE_CURRENT_BINARY_DIR}")
  add_custom_target(check-asc-aarch64
    COMMAND ${under_qemu} "--filter= (API|Hosts|Runtime|Sanitizer)/"
    DEPENDS asc-clang asc_runtime_aarch64 ascChipsJson ascFunctionList
    USES_TERMINAL VERBATIM)
  file(STRINGS Hosts/Inputs/quick.txt quick REGEX "^[^#]")
  list(JOIN quick "|" quick)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Hosts/Inputs/quick.txt)
  add_custom_target(check-asc-aarch64-quick
    COMMAND ${under_qemu} "--filter= (${quick})"
    DEPENDS asc-clang asc_runtime_aarch64 ascChipsJson ascFunctionList
    USES_TERMINAL VERBATIM)
  add_dependencies(check-asc check-asc-aarch64-quick)
endif()

add_subdirectory(bench)
add_subdirectory(Unit)
