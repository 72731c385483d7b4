# Builds asc-clang itself under one of Clang's sanitizers, for the test suite.
set(ASC_SANITIZER "" CACHE STRING
  "asan: the compiler and the runtime under ASan and UBSan; tsan: the runtime under TSan")

# asc_sanitize_runtime(<shared library> <archive> <object library>...)
function(asc_sanitize_runtime shared archive)
  if(NOT ASC_SANITIZER)
    return()
  elseif(ASC_SANITIZER STREQUAL "tsan")
    # A fiber stays on its thread, so TSan need not know of it. But it would
    # upset TSan's own call stack.
    foreach(objects IN LISTS ARGN)
      target_compile_options(${objects} PRIVATE -fsanitize=thread -gline-tables-only
        "SHELL:-mllvm -tsan-instrument-func-entry-exit=0")
    endforeach()
    target_link_libraries(${shared} PUBLIC "${ASC_SANITIZER_LIBRARY}")
  endif()

  # A program must link to the sanitizer's library itself. So -lasc_runtime finds
  # a linker script that names both, whichever compiler drives the linker.
  set(directory "${ASC_RESOURCE_DIR}/lib")
  get_target_property(version ${shared} SOVERSION)
  set_property(TARGET ${shared} PROPERTY SOVERSION)
  set_property(TARGET ${shared} PROPERTY SUFFIX .so.${version})
  set_property(TARGET ${archive} PROPERTY SUFFIX .a.${version})
  foreach(script IN ITEMS libasc_runtime.so static/libasc_runtime.a)
    cmake_path(GET script FILENAME name)
    file(CONFIGURE OUTPUT "${directory}/${script}"
      CONTENT "INPUT(\"${ASC_SANITIZER_LIBRARY}\" ${name}.${version})\n")
  endforeach()
  cmake_path(GET ASC_SANITIZER_LIBRARY FILENAME name)
  file(CREATE_LINK "${ASC_SANITIZER_LIBRARY}" "${directory}/${name}" SYMBOLIC)
endfunction()

if(NOT ASC_SANITIZER)
  return()
elseif(NOT ASC_SANITIZER MATCHES "^(asan|tsan)$")
  message(FATAL_ERROR "ASC_SANITIZER is '${ASC_SANITIZER}'; it must be asan or tsan")
endif()

execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-runtime-dir
  OUTPUT_VARIABLE sanitizer_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
find_library(ASC_SANITIZER_LIBRARY
  NAMES libclang_rt.${ASC_SANITIZER}-${CMAKE_SYSTEM_PROCESSOR}.so
        libclang_rt.${ASC_SANITIZER}.so
  PATHS "${sanitizer_dir}" NO_DEFAULT_PATH NO_CACHE)
if(NOT ASC_SANITIZER_LIBRARY)
  message(FATAL_ERROR "Clang's sanitizers are missing: install libclang-rt-22-dev")
endif()

if(ASC_SANITIZER STREQUAL "asan")
  # Fibers share their thread's stack of returned frames, so there must be none.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
    -fsanitize-address-use-after-return=never -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined -shared-libsan "LINKER:-rpath,${sanitizer_dir}")
  # LLVM's allocator poisons its slabs in inline code, and the libraries that
  # allocate from them too are not built to undo that.
  add_compile_definitions(__asan_poison_memory_region=__asan_unpoison_memory_region)
endif()
