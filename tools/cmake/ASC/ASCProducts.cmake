# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# The products that SOC_VERSION can name.

# Sets <result> to the chip of the product <name>, or to "" if it is unknown.
# Names match as they do for --npu-soc: in any case, unless the table has them
# in lower case.
function(_asc_chip_of_product result name)
  _asc_read_products(names chips)
  set(${result} "" PARENT_SCOPE)
  string(TOLOWER "${name}" folded_name)
  foreach(known chip IN ZIP_LISTS names chips)
    string(TOLOWER "${known}" folded)
    if(known STREQUAL name OR (folded STREQUAL folded_name AND NOT folded STREQUAL known))
      set(${result} ${chip} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets two lists of one length: every name of a product, and its chip.
function(_asc_read_products names_result chips_result)
  set(names "")
  set(chips "")
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ASCProductTable.cmake")
  set(${names_result} "${names}" PARENT_SCOPE)
  set(${chips_result} "${chips}" PARENT_SCOPE)
endfunction()
