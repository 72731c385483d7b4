# The runtime once more, for `asc-clang --target=aarch64-linux-gnu`. It serves the
# tests under QEMU, so it is built only on demand, and is not installed.

# tools/dev.sh unpacks AArch64's SLEEF there.
set(root "${PROJECT_BINARY_DIR}/aarch64/usr")
set(sleef "${root}/lib/aarch64-linux-gnu/libsleef.so")
if(NOT EXISTS "${sleef}" OR ASC_SANITIZER)
  return()
endif()

set(library_dir "${ASC_RESOURCE_DIR}/aarch64")
add_library(asc_runtime_aarch64 SHARED EXCLUDE_FROM_ALL)
target_link_options(asc_runtime_aarch64 PRIVATE
  --target=aarch64-linux-gnu LINKER:-Bsymbolic-functions LINKER:-z,defs)
target_link_libraries(asc_runtime_aarch64 PRIVATE "${sleef}")
add_library(asc_runtime_aarch64_static STATIC EXCLUDE_FROM_ALL)
add_dependencies(asc_runtime_aarch64 asc_runtime_aarch64_static)
set(libraries asc_runtime_aarch64 asc_runtime_aarch64_static)
set_target_properties(${libraries} PROPERTIES OUTPUT_NAME asc_runtime
  LIBRARY_OUTPUT_DIRECTORY "${library_dir}"
  ARCHIVE_OUTPUT_DIRECTORY "${library_dir}/static")
add_link_names("${library_dir}" "${sleef}")

# add_layers(<name> <optimisation> <folder>...)
function(add_layers name optimization)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PRIVATE ascRuntimeHeaders)
  target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/Profile/page")
  target_include_directories(${name} SYSTEM PRIVATE "${root}/include/aarch64-linux-gnu")
  target_compile_options(${name} PRIVATE
    --target=aarch64-linux-gnu -fsigned-char ${optimization})
  target_precompile_headers(${name} PRIVATE <algorithm> <atomic> <cmath>
    <condition_variable> <deque> <functional> <list> <map> <memory> <mutex>
    <optional> <set> <string> <unordered_map> <vector>)
  # clang-tidy would check each file twice.
  set_target_properties(${name} PROPERTIES ASC_IS_CROSS ON EXPORT_COMPILE_COMMANDS OFF)
  foreach(library IN LISTS libraries)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${name}>)
  endforeach()
endfunction()

# Only what tests spend their time in is worth optimising.
add_layers(ascAArch64Hot -O1 Support Core Ops Library Models Checkers)
add_layers(ascAArch64Cold -O0 Report Profile Tracing Host)
target_precompile_headers(ascAArch64Cold PRIVATE Support/Json.h)
