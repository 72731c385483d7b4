# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# find_package(ASC) makes the language ASC available to project(), with
# asc-clang as its compiler. docs/cmake.md describes the variables.

get_filename_component(ASC_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# A plain variable of the same name wins, whatever the project's policies.
if(NOT DEFINED ASC_BACKEND)
  set(ASC_BACKEND emu CACHE STRING "emu to run on this CPU, bisheng for the chip")
endif()

if(ASC_BACKEND STREQUAL "emu")
  set(ASC_INCLUDE_DIR "${ASC_PREFIX}/lib/asc/include")
  set(ASC_LIBRARY_DIR "${ASC_PREFIX}/lib/asc/lib")
  set(ASC_LIBRARIES asc_runtime)
elseif(ASC_BACKEND STREQUAL "bisheng")
  set(ASC_INCLUDE_DIR "")
  set(ASC_LIBRARY_DIR "")
  if(NOT "$ENV{ASCEND_HOME_PATH}" STREQUAL "")
    set(ASC_INCLUDE_DIR "$ENV{ASCEND_HOME_PATH}/include")
    set(ASC_LIBRARY_DIR "$ENV{ASCEND_HOME_PATH}/lib64")
  endif()
  set(ASC_LIBRARIES ascendc_runtime runtime profapi unified_dlog mmpa
    ascend_dump c_sec error_manager ascendcl)
else()
  message(FATAL_ERROR "ASC_BACKEND is '${ASC_BACKEND}'; it must be emu or bisheng")
endif()

# The project's C++ files include acl/acl.h too, and its targets name libraries
# such as ascendcl.
if(ASC_INCLUDE_DIR)
  include_directories(SYSTEM "${ASC_INCLUDE_DIR}")
  link_directories("${ASC_LIBRARY_DIR}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ASCFunctions.cmake")
if(ASC_BACKEND STREQUAL "emu")
  include("${CMAKE_CURRENT_LIST_DIR}/ASCOperators.cmake")
endif()
