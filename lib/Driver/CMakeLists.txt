list(APPEND CMAKE_MODULE_PATH "${LLVM_CMAKE_DIR}")
include(TableGen)
# It comes with the compiler, and so runs on this machine in a cross-build too.
set(LLVM_TABLEGEN_EXE "${llvm_prefix}/bin/llvm-tblgen")
set(LLVM_TARGET_DEFINITIONS Flags.td)
tablegen(LLVM Flags.inc -gen-opt-parser-defs EXTRA_INCLUDES ${LLVM_INCLUDE_DIRS})
add_custom_target(ascFlagsInc DEPENDS ${TABLEGEN_OUTPUT})

add_asc_library(ascDriver
  ClangCommand.cpp
  CommandLine.cpp
  Compiler.cpp
  Coverage.cpp
  Driver.cpp
  EditorCommand.cpp
  IndirectParameters.cpp
  InputKinds.cpp
  OperatorDefaults.cpp
  PlainCompile.cpp
  SarifLog.cpp
  UniqueDiagnostics.cpp
  Vendor.cpp
  VendorGate.cpp
  Cache/CacheEntry.cpp
  Cache/HeaderCache.cpp
  Cache/LeadingIncludes.cpp
  Cache/ObjectCache.cpp
  Cache/WatchedFileSystem.cpp
  LINK ascCodeGen ascFrontend ascLowering ascOperator
  DEPENDS ascFlagsInc)
target_include_directories(ascDriver PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(ClangCommand.cpp Driver.cpp PROPERTIES COMPILE_DEFINITIONS
  "ASC_VERSION=\"${PROJECT_VERSION}\";ASC_CLANG=\"${LLVM_TOOLS_BINARY_DIR}/clang++\"")
