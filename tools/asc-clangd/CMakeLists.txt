# By file, because the targets would bring second copies of Clang and LLVM.
file(GLOB tidy "${LLVM_LIBRARY_DIR}/libclangTidy*.a")
list(FILTER tidy EXCLUDE REGEX "Main|Plugin")
set(archives clangdMain clangDaemon clangdSupport clangIncludeCleaner clangQuery)
list(TRANSFORM archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/lib\\0.a")

# The functions whose calls Main.cpp intercepts.
set(create_invocation _ZN5clang16createInvocationEN4llvm8ArrayRefIPKcEENS_23CreateInvocationOptionsE)
set(diagnostics_to_json _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)

add_executable(asc-clangd Main.cpp)
target_compile_definitions(asc-clangd PRIVATE
  "ASC_CREATE_INVOCATION=\"${create_invocation}\""
  "ASC_DIAGNOSTICS_TO_JSON=\"${diagnostics_to_json}\"")
target_link_options(asc-clangd PRIVATE
  "LINKER:--wrap=${create_invocation}" "LINKER:--wrap=${diagnostics_to_json}"
  LINKER:--gc-sections $<$<CONFIG:Release>:LINKER:--strip-all>)
target_link_libraries(asc-clangd PRIVATE ascDriver
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a>"
  ${archives} ${tidy} clang-cpp LLVM)
add_dependencies(asc-clangd ascGeneratedHeaders ascHeaders)
set_target_properties(asc-clangd PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
