add_executable(asc-clang Main.cpp)
target_link_libraries(asc-clang PRIVATE ascDriver clang-cpp LLVM)
add_dependencies(asc-clang ascGeneratedHeaders ascHeaders asc_runtime)
