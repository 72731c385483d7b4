# Builds a library that gives PyTorch the operator torch.ops.example.shift.
cmake_minimum_required(VERSION 3.19)
set(CMAKE_ASC_ARCHITECTURES dav-2201 CACHE STRING "The chip")
set(CMAKE_ASC_STANDARD 20)
find_package(ASC REQUIRED)
project(shift LANGUAGES ASC CXX)

find_package(Python3 REQUIRED)
execute_process(
  COMMAND "${Python3_EXECUTABLE}" -c [[
import torch, torch_npu
print(torch.utils.cmake_prefix_path, torch_npu.__path__[0], sep=";", end="")]]
  OUTPUT_VARIABLE folders COMMAND_ERROR_IS_FATAL ANY)
list(POP_FRONT folders torch torch_npu)
find_package(Torch REQUIRED HINTS "${torch}")

add_library(shift SHARED shift.asc)
target_include_directories(shift PRIVATE "${torch_npu}/include")
target_link_directories(shift PRIVATE "${torch_npu}/lib")
target_link_libraries(shift PRIVATE torch torch_npu)
