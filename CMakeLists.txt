cmake_minimum_required(VERSION 3.25)
project(asc-clang VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Checks Ascend C programs and runs them on a CPU")

option(ASC_WERROR "Treat warnings as errors" OFF)
option(ASC_INCLUDE_TESTS "Define the tests and the benchmarks, which need lit" ON)

# The runtime shares vector types and inline code with the kernels that
# asc-clang compiles, so both need the same compiler.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "asc-clang must be built with Clang 22, not "
    "${CMAKE_CXX_COMPILER}. Run tools/dev.sh build, or set CC and CXX.")
endif()

# Prefer the libraries that came with the compiler.
file(REAL_PATH "${CMAKE_CXX_COMPILER}" compiler)
cmake_path(GET compiler PARENT_PATH compiler_dir)
cmake_path(GET compiler_dir PARENT_PATH llvm_prefix)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS "${llvm_prefix}")
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_INSTALL_PREFIX}")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-unused-parameter
  $<$<BOOL:${ASC_WERROR}>:-Werror>)
add_link_options(-fuse-ld=lld)

string(COMPARE EQUAL "${CMAKE_SYSTEM_PROCESSOR}" x86_64 ASC_FOR_X86)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  add_compile_options(-fsigned-char)
elseif(NOT ASC_FOR_X86)
  message(FATAL_ERROR "asc-clang runs on x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()

# The build tree has the layout of an installation: the driver finds everything
# relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(ASC_RESOURCE_SUBDIR lib/asc)
set(ASC_RESOURCE_DIR "${PROJECT_BINARY_DIR}/${ASC_RESOURCE_SUBDIR}")

include(tools/cmake/AddASC.cmake)

add_subdirectory(tools/asc-chip-tblgen)
add_subdirectory(tools/asc-tblgen)
include(tools/cmake/Sanitizers.cmake)
add_subdirectory(lib)
add_subdirectory(tools)
if(ASC_INCLUDE_TESTS)
  add_subdirectory(test)
endif()

include(tools/cmake/Package.cmake)
