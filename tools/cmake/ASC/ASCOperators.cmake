# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# The vendor's commands for a package of operators. Each notes what it is told
# in the properties of a target. When the project has said everything,
# _asc_finish_package makes one library that holds the aclnn functions, the
# tiling library and the flags of the kernels.

set(ASCEND_AUTOGEN_PATH "${CMAKE_BINARY_DIR}/autogen")

# npu_op_package(<package> TYPE RUN|SHARED|STATIC
#                [CONFIG [INSTALL_PATH <path>] [ENABLE_CPACK <bool>] ...])
function(npu_op_package package)
  if(CMAKE_VERSION VERSION_LESS 3.19)
    message(FATAL_ERROR "npu_op_package needs CMake 3.19 with asc-clang")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg CONFIG "TYPE;INSTALL_PATH;ENABLE_CPACK" "")
  if(NOT arg_TYPE MATCHES "^(RUN|SHARED|STATIC)$")
    message(FATAL_ERROR "the TYPE of ${package} must be RUN, SHARED or STATIC")
  endif()
  # Without a path, it goes where the project is installed, if that is chosen.
  if(NOT arg_INSTALL_PATH AND CMAKE_INSTALL_PREFIX STREQUAL "/usr/local")
    set(arg_INSTALL_PATH "${CMAKE_BINARY_DIR}")
  elseif(NOT arg_INSTALL_PATH)
    set(arg_INSTALL_PATH "${CMAKE_INSTALL_PREFIX}")
  endif()
  add_custom_target(${package}_contents ALL)
  set_target_properties(${package}_contents PROPERTIES
    ASC_TYPE ${arg_TYPE} ASC_INSTALL_PATH "${arg_INSTALL_PATH}"
    ASC_PACKS "${arg_ENABLE_CPACK}" ASC_UNITS "${ASCEND_COMPUTE_UNIT}")
  # A static package's libraries are made before they are added to it.
  set_property(GLOBAL PROPERTY ASC_LAST_PACKAGE_TYPE ${arg_TYPE})
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _asc_finish_package [[${package}]])")
endfunction()

# npu_op_package_add(<package> LIBRARY <target>...)
# npu_op_package_add(<package> FILES <file>... [TYPE ACLNN|GRAPH] [PACKAGE_PATH <path>])
function(npu_op_package_add package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TYPE;PACKAGE_PATH" "LIBRARY;FILES")
  set_property(TARGET ${package}_contents APPEND PROPERTY ASC_LIBRARIES ${arg_LIBRARY})
  if(arg_TYPE STREQUAL "ACLNN")
    set(arg_PACKAGE_PATH op_api/include)
  elseif(arg_TYPE STREQUAL "GRAPH")
    set(arg_PACKAGE_PATH op_proto/inc)
  endif()
  if(arg_FILES)
    file(COPY ${arg_FILES} DESTINATION
      "${CMAKE_BINARY_DIR}/packages/vendors/${package}/${arg_PACKAGE_PATH}")
  endif()
endfunction()

# npu_op_code_gen(SRC <source>... PACKAGE <package> OUT_DIR <directory>
#                 [COMPILE_OPTIONS <option>...] [JOIN_OP_DEF <bool>])
#
# Projects look for its files at once, so it runs while CMake configures.
function(npu_op_code_gen)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "PACKAGE;OUT_DIR;JOIN_OP_DEF" "SRC;COMPILE_OPTIONS")
  get_directory_property(directories INCLUDE_DIRECTORIES)
  list(REMOVE_ITEM directories "${ASC_INCLUDE_DIR}")
  list(TRANSFORM directories PREPEND -I)
  list(TRANSFORM arg_COMPILE_OPTIONS PREPEND --flag=)
  list(TRANSFORM directories PREPEND --flag=)
  execute_process(
    COMMAND "${ASC_PREFIX}/bin/asc-op" cmake-generate "${arg_OUT_DIR}" ${arg_SRC}
            ${arg_COMPILE_OPTIONS} ${directories}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_SRC})
  set_property(TARGET ${arg_PACKAGE}_contents APPEND PROPERTY ASC_GENERATED "${arg_OUT_DIR}")
endfunction()

# A target that projects can set properties of, and that fails if it is built.
function(_asc_add_unavailable_library target what)
  message(STATUS "asc-clang leaves out ${target}: it has no ${what}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_unavailable.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#error asc-clang has no ${what}\n")
  add_library(${target} SHARED EXCLUDE_FROM_ALL "${source}")
endfunction()

# npu_op_library(<target> [TYPE] TILING|ACLNN|GRAPH|TF_PLUGIN|ONNX_PLUGIN <source>...)
function(npu_op_library target)
  list(REMOVE_ITEM ARGN TYPE)
  list(POP_FRONT ARGN kind)
  if(kind STREQUAL "GRAPH")
    _asc_add_unavailable_library(${target} "graph engine")
    return()
  elseif(kind MATCHES "^(TF|ONNX)_PLUGIN$")
    _asc_add_unavailable_library(${target} "parsers for TensorFlow and ONNX")
    return()
  elseif(NOT kind MATCHES "^(TILING|ACLNN)$")
    message(FATAL_ERROR "'${kind}' is no type of npu_op_library")
  endif()

  get_property(type GLOBAL PROPERTY ASC_LAST_PACKAGE_TYPE)
  if(NOT (kind STREQUAL "ACLNN" AND type STREQUAL "STATIC"))
    set(type SHARED)
  endif()
  add_library(${target} ${type} ${ARGN})
  set_target_properties(${target} PROPERTIES ASC_KIND ${kind} POSITION_INDEPENDENT_CODE ON)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ASC_LIBRARIES})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_include_directories(${target} PRIVATE "${ASCEND_AUTOGEN_PATH}")
  target_include_directories(${target} SYSTEM PRIVATE
    "${ASC_INCLUDE_DIR}/aclnn" "${ASC_INCLUDE_DIR}/utils" "${ASC_INCLUDE_DIR}/adv_api")
  if(kind STREQUAL "ACLNN")
    target_include_directories(${target} SYSTEM PRIVATE "${ASC_INCLUDE_DIR}/op_api")
  endif()
  target_link_options(${target} PRIVATE -Wl,-Bsymbolic)
endfunction()

# npu_op_device_tiling_library(<target> SHARED|STATIC <source>...)
function(npu_op_device_tiling_library target)
  _asc_add_unavailable_library(${target} "AI CPU, so tiling functions run on the host")
endfunction()

# npu_op_kernel_library(<target> SRC_BASE <directory> TILING_LIBRARY <target>)
function(npu_op_kernel_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SRC_BASE;TILING_LIBRARY" "")
  add_custom_target(${target})
  set_target_properties(${target} PROPERTIES
    ASC_KIND KERNELS ASC_SOURCES "${arg_SRC_BASE}" ASC_TILING ${arg_TILING_LIBRARY})
endfunction()

# These two may come before their target. asc-op reads their arguments.
function(npu_op_kernel_sources target)
  set_property(GLOBAL APPEND_STRING PROPERTY ASC_CALLS_${target} "npu_op_kernel_sources;${ARGV}\n")
endfunction()

function(npu_op_kernel_options target)
  set_property(GLOBAL APPEND_STRING PROPERTY ASC_CALLS_${target} "npu_op_kernel_options;${ARGV}\n")
endfunction()

# Adds the operators of the target <kernels> to the library <aclnn>.
function(_asc_add_operators aclnn kernels units)
  get_target_property(sources ${kernels} ASC_SOURCES)
  get_target_property(tiling ${kernels} ASC_TILING)
  get_property(calls GLOBAL PROPERTY ASC_CALLS_${kernels})
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${kernels}")
  file(GENERATE OUTPUT "${stem}.txt" CONTENT "${calls}")
  file(GLOB_RECURSE files "${sources}/*.h" "${sources}/*.hpp" "${sources}/*.cpp" "${sources}/*.asc")
  list(FILTER files EXCLUDE REGEX "/CMakeFiles/|/autogen/|/packages/|/${kernels}.cpp$")
  add_custom_command(OUTPUT "${stem}.cpp"
    COMMAND "${ASC_PREFIX}/bin/asc-op" cmake-package "${stem}.cpp"
            "$<TARGET_FILE:${tiling}>" "${sources}" "${stem}.txt" ${units}
    DEPENDS ${tiling} "${stem}.txt" ${files}
    COMMENT "Checking the kernels of ${kernels}"
    VERBATIM)
  # The library may be in another directory, where that command is unknown.
  add_library(${kernels}_operators OBJECT "${stem}.cpp")
  set_target_properties(${kernels}_operators PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${kernels}_operators PRIVATE cxx_std_17)
  target_sources(${aclnn} PRIVATE $<TARGET_OBJECTS:${kernels}_operators>)
  add_dependencies(${kernels} ${kernels}_operators)
endfunction()

# Makes the file that installs the folder <staged>.
function(_asc_add_installer package staged path)
  set(installer "${path}/custom_opp_emulated_${CMAKE_SYSTEM_PROCESSOR}.run")
  configure_file("${ASC_PREFIX}/lib/cmake/ASC/installer.sh.in" ${package}_installer.sh @ONLY)
  add_custom_target(${package}_installer
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${path}"
    COMMAND "${CMAKE_COMMAND}" -E chdir "${staged}" tar -cz . > ${package}.tar.gz
    COMMAND cat ${package}_installer.sh ${package}.tar.gz > "${installer}"
    COMMAND chmod +x "${installer}"
    VERBATIM)
  add_dependencies(${package}_installer ${package}_contents)
  add_dependencies(package ${package}_installer)
endfunction()

function(_asc_finish_package package)
  foreach(property IN ITEMS TYPE INSTALL_PATH PACKS UNITS LIBRARIES GENERATED)
    get_property(${property} TARGET ${package}_contents PROPERTY ASC_${property})
  endforeach()
  set(ACLNN "")
  set(KERNELS "")
  foreach(library IN LISTS LIBRARIES)
    get_property(kind TARGET ${library} PROPERTY ASC_KIND)
    if(kind MATCHES "^(ACLNN|KERNELS)$")
      list(APPEND ${kind} ${library})
    endif()
  endforeach()
  if(NOT ACLNN OR NOT KERNELS)
    message(FATAL_ERROR "${package} needs an ACLNN library and a kernel library: "
      "asc-clang has no graph engine, so aclnn is the only way to call its operators")
  endif()
  list(GET ACLNN 0 aclnn)
  if(SOC_VERSION)
    set(UNITS ${SOC_VERSION})
  elseif(NOT UNITS)
    set(UNITS ${ASCEND_COMPUTE_UNIT})
  endif()

  foreach(name IN ITEMS binary package)
    if(NOT TARGET ${name})
      add_custom_target(${name})
    endif()
  endforeach()
  foreach(kernels IN LISTS KERNELS)
    _asc_add_operators(${aclnn} ${kernels} "${UNITS}")
    add_dependencies(binary ${kernels})
  endforeach()

  set(headers "")
  foreach(directory IN LISTS GENERATED)
    file(GLOB found "${directory}/aclnn_*.h")
    list(APPEND headers ${found})
  endforeach()
  add_dependencies(${package}_contents ${aclnn})
  if(TYPE STREQUAL "RUN")
    set(packages "${CMAKE_BINARY_DIR}/packages")
    set(staged "${packages}/vendors/${package}")
    file(COPY ${headers} DESTINATION "${staged}/op_api/include")
    set_target_properties(${aclnn} PROPERTIES
      OUTPUT_NAME cust_opapi LIBRARY_OUTPUT_DIRECTORY "${staged}/op_api/lib")
    install(DIRECTORY "${packages}" DESTINATION "${INSTALL_PATH}")
    if(PACKS OR "${PACKS}" STREQUAL "")
      _asc_add_installer(${package} "${staged}" "${INSTALL_PATH}")
    endif()
    return()
  endif()

  if(TYPE STREQUAL "STATIC")
    set(name ${package})
    set(file lib${name}.a)
  else()
    set(name cust_opapi)
    set(file lib${name}.so)
  endif()
  set_target_properties(${aclnn} PROPERTIES OUTPUT_NAME ${name})
  configure_file("${ASC_PREFIX}/lib/cmake/ASC/package-config.cmake.in" ${package}-config.cmake @ONLY)
  install(FILES $<TARGET_FILE:${aclnn}> DESTINATION "${INSTALL_PATH}/lib")
  install(FILES ${headers} DESTINATION "${INSTALL_PATH}/include")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}-config.cmake"
    DESTINATION "${INSTALL_PATH}/lib/cmake/${package}")
endfunction()
