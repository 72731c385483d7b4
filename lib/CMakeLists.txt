# Each layer reuses these headers, which take longer to parse than most sources.
add_library(ascPrecompiled OBJECT)
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
target_sources(ascPrecompiled PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/Precompiled.cpp")
target_link_libraries(ascPrecompiled PRIVATE ascLLVMHeaders)
target_precompile_headers(ascPrecompiled PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
  <llvm/Analysis/ValueTracking.h> <llvm/IR/IRBuilder.h> <llvm/IR/PassManager.h>)

add_subdirectory(Basic)
add_subdirectory(Intrinsics)
add_subdirectory(Analysis)
add_subdirectory(Checks)
add_subdirectory(Frontend)
add_subdirectory(Lowering)
add_subdirectory(CodeGen)
add_subdirectory(Operator)
add_subdirectory(Driver)
add_subdirectory(Editor)

add_subdirectory(Headers)
add_subdirectory(Runtime)
