# By file, because the targets would bring second copies of Clang and LLVM.
file(GLOB tidy "${LLVM_LIBRARY_DIR}/libclangTidy*.a")
list(FILTER tidy EXCLUDE REGEX "Main|Plugin")
set(archives clangdMain clangDaemon clangdSupport clangIncludeCleaner clangQuery)
list(TRANSFORM archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/lib\\0.a")

find_package(Threads REQUIRED)
add_executable(asc-clangd Main.cpp Relay.cpp)

# The functions whose calls Main.cpp intercepts.
function(intercept macro symbol)
  target_compile_definitions(asc-clangd PRIVATE "${macro}=\"${symbol}\"")
  target_link_options(asc-clangd PRIVATE "LINKER:--wrap=${symbol}")
endfunction()
intercept(ASC_CREATE_INVOCATION
  _ZN5clang16createInvocationEN4llvm8ArrayRefIPKcEENS_23CreateInvocationOptionsE)
intercept(ASC_GET_COMMENT
  _ZN5clang6clangd14getDeclCommentB5cxx11ERKNS_10ASTContextERKNS_9NamedDeclE)
intercept(ASC_JUDGE_INCLUDES
  _ZN5clang6clangd29computeIncludeCleanerFindingsERNS0_9ParsedASTEb)
intercept(ASC_NEW_TRANSPORT
  _ZN5clang6clangd16newJSONTransportEP8_IO_FILERN4llvm11raw_ostreamEPS4_bNS0_15JSONStreamStyleE)

target_link_options(asc-clangd PRIVATE
  LINKER:--gc-sections $<$<CONFIG:Release>:LINKER:--strip-all>)
target_link_libraries(asc-clangd PRIVATE ascEditor
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a>"
  ${archives} ${tidy} clang-cpp LLVM Threads::Threads)
add_dependencies(asc-clangd ascGeneratedHeaders ascHeaders)
set_target_properties(asc-clangd PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
