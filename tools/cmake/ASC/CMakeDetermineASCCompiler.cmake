# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# CMake runs this when a build tree first enables the language ASC.

set(CMAKE_ASC_COMPILER "${ASC_PREFIX}/bin/asc-clang" CACHE FILEPATH "The Ascend C compiler")
mark_as_advanced(CMAKE_ASC_COMPILER)
set(CMAKE_ASC_COMPILER_ENV_VAR "")

# In a project with no C or C++, nothing else looks for the archiver.
find_program(CMAKE_AR ar)
find_program(CMAKE_RANLIB ranlib)

configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
  "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
