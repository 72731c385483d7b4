add_executable(asc-clang Main.cpp)
target_link_libraries(asc-clang PRIVATE ascDriver clang-cpp LLVM)
add_dependencies(asc-clang ascGeneratedHeaders ascHeaders asc_runtime
  asc_runtime_static)
set_target_properties(asc-clang PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
