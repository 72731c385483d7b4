# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# The vendor's commands for targets whose sources are all Ascend C.

# Lets whatever links to <target> include aclrtlaunch_<kernel>.h.
function(_asc_add_launchers target)
  set(headers "${CMAKE_BINARY_DIR}/include/${target}")
  file(MAKE_DIRECTORY "${headers}")
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:ASC>:-fasc-launchers>)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${headers}>")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:${target}>" "-DDIRECTORY=${headers}"
            -P "${ASC_PREFIX}/lib/cmake/ASC/ASCLaunchHeaders.cmake"
    VERBATIM)

  # Ninja compiles a target's files before the libraries that it links to are
  # built, but not before a custom target.
  add_custom_target(${target}_launch_headers)
  add_dependencies(${target}_launch_headers ${target})
  add_library(${target}_launchers INTERFACE)
  add_dependencies(${target}_launchers ${target}_launch_headers)
  set_property(TARGET ${target} APPEND PROPERTY
    INTERFACE_LINK_LIBRARIES $<BUILD_INTERFACE:${target}_launchers>)
endfunction()

# ascendc_library(<target> STATIC|SHARED|MODULE|OBJECT <source>...)
function(ascendc_library target type)
  set(sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "\\.(h|hpp)$")
  set_source_files_properties(${sources} PROPERTIES LANGUAGE ASC)

  string(TOUPPER "${type}" type)
  add_library(${target} ${type} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)

  # Whoever calls the library also uses the host's API. Setting properties
  # leaves the project free to use either form of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ASC_LIBRARIES})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${ASC_INCLUDE_DIR})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DIRECTORIES ${ASC_LIBRARY_DIR})

  if(NOT ASC_BACKEND STREQUAL "emu" OR NOT type MATCHES "^(STATIC|SHARED)$")
    return()
  endif()
  _asc_add_launchers(${target})
  if(ASC_KERNEL_PROJECT)
    set_target_properties(${target} PROPERTIES
      ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib"
      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
    install(TARGETS ${target} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    install(DIRECTORY "${CMAKE_BINARY_DIR}/include/${target}" DESTINATION include)
    if(RUN_MODE STREQUAL "cpu")
      set_property(TARGET ${target} APPEND PROPERTY
        INTERFACE_LINK_LIBRARIES tikicpulib::${SOC_VERSION})
    endif()
  endif()
endfunction()

# ascendc_fatbin_library(<target> <source>...)
#
# Emulation has no binary of device code alone, so there this is a module.
function(ascendc_fatbin_library target)
  ascendc_library(${target} MODULE ${ARGN})
  if(ASC_BACKEND STREQUAL "bisheng")
    target_compile_options(${target} PRIVATE --aicore-only)
  endif()
endfunction()

# ascendc_compile_options(<target> <scope> <device option>...
#                         [-forward-options-to-host-compiler <host option>...])
function(ascendc_compile_options target scope)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" -forward-options-to-host-compiler)
  set(aicore_options ${arg_UNPARSED_ARGUMENTS})
  set(host_options ${arg_-forward-options-to-host-compiler})
  foreach(side IN ITEMS aicore host)
    if(${side}_options)
      # As one group, or CMake would drop the second pair of brackets.
      string(REPLACE "\"" "\\\"" options "${${side}_options}")
      string(REPLACE ";" "\" \"" options "${options}")
      if(NOT options MATCHES "\\$<")
        string(REPLACE ">" "$<ANGLE-R>" options "${options}")
      endif()
      target_compile_options(${target} ${scope}
        "$<$<COMPILE_LANGUAGE:ASC>:SHELL:-X${side}-start \"${options}\" -X${side}-end>")
    endif()
  endforeach()
endfunction()

function(ascendc_compile_definitions target scope)
  target_compile_definitions(${target} ${scope} ${ARGN})
endfunction()

function(ascendc_include_directories target scope)
  target_include_directories(${target} ${scope} ${ARGN})
endfunction()
