# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# cmake -DLIBRARY=<file> -DDIRECTORY=<directory> -P ASCLaunchHeaders.cmake
#
# Writes an aclrtlaunch_<kernel>.h for each launcher whose declaration
# -fasc-launchers has left in the library, and removes those of other kernels.
cmake_minimum_required(VERSION 3.16)

file(GLOB stale "${DIRECTORY}/aclrtlaunch_*.h")
file(STRINGS "${LIBRARY}" lines REGEX "^asc-launcher: " ENCODING UTF-8)
foreach(line IN LISTS lines)
  string(REGEX REPLACE "^asc-launcher: " "" declaration "${line}")
  string(REGEX REPLACE "\\(.*" ".h" header "${declaration}")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/aclrtlaunch.h.in" "${DIRECTORY}/${header}" @ONLY)
  list(REMOVE_ITEM stale "${DIRECTORY}/${header}")
endforeach()
if(stale)
  file(REMOVE ${stale})
endif()
