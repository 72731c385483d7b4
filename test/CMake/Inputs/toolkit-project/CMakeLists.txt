cmake_minimum_required(VERSION 3.16)
project(shift)

add_subdirectory(kernels)
add_executable(shift main.cpp)
target_link_libraries(shift PRIVATE kernels ascendcl)

# It links to no kernel, so it keeps the project's own compiler.
add_executable(plain plain.cpp)
