# The target `asc-bench`, which tools/dev.sh bench builds and runs.
find_package(benchmark QUIET)
# The loops that kernels are compared with are written for AVX2.
if(NOT benchmark_FOUND OR NOT ASC_FOR_X86)
  return()
endif()

add_executable(asc-bench EXCLUDE_FROM_ALL Compile.cpp Main.cpp Profile.cpp RowLoops.cpp Rows.cpp Scale.cpp)
set_source_files_properties(RowLoops.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c;-mfma")
target_include_directories(asc-bench SYSTEM PRIVATE "${SLEEF_INCLUDE_DIR}")
target_include_directories(asc-bench PRIVATE "${PROJECT_SOURCE_DIR}/lib/Headers")
target_compile_definitions(asc-bench PRIVATE
  BENCH_BINARY_DIR="${PROJECT_BINARY_DIR}/bin"
  BENCH_LLVM_DIR="${LLVM_TOOLS_BINARY_DIR}"
  BENCH_OUTPUT_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  BENCH_PYTHON="${ASC_PYTHON}"
  BENCH_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(asc-bench PRIVATE ascChips asc_runtime benchmark::benchmark "${SLEEF_LIBRARY}")

# The editors would otherwise borrow the flags of Compile.cpp, whose -I hides the built headers.
file(CONFIGURE OUTPUT compile_flags.txt
  CONTENT "-std=c++17\n-O2\n-DNDEBUG\n-Wall\n-Wextra\n-Wno-unused-parameter\n-Werror\n")

# add_kernels(<file.asc> <asc-clang flag>...)
function(add_kernels source)
  foreach(variant IN ITEMS checked unchecked)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${source}.${variant}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND asc-clang ${ARGN} -Wall -O2 -fPIC -DVARIANT=${variant}
              "-f$<$<STREQUAL:${variant},unchecked>:no->sanitize=asc"
              -MD -MF "${object}.d" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
      DEPENDS asc-clang "${source}"
      DEPFILE "${object}.d"
      VERBATIM)
    target_sources(asc-bench PRIVATE "${object}")
  endforeach()
endfunction()

add_kernels(tiles.asc --npu-arch=dav-2201)
add_kernels(rows-ub.asc --npu-arch=dav-2201)
add_kernels(rows-registers.asc --npu-arch=dav-3510)
add_kernels(threads.asc --npu-arch=dav-3510 --enable-simt)
add_kernels(grid-stride.asc --npu-arch=dav-3510 --enable-simt)
add_kernels(vector-threads.asc --npu-arch=dav-3510)

foreach(program IN ITEMS profile scale)
  add_custom_command(OUTPUT ${program}
    COMMAND asc-clang --npu-arch=dav-2201 -Wall -O2 "${CMAKE_CURRENT_SOURCE_DIR}/${program}.asc" -o ${program}
    DEPENDS asc-clang ${program}.asc
    VERBATIM)
  add_custom_target(asc-bench-${program} DEPENDS ${program})
  add_dependencies(asc-bench asc-bench-${program})
endforeach()

if(EXISTS "${PROJECT_BINARY_DIR}/pytorch")
  target_sources(asc-bench PRIVATE Operators.cpp Torch.cpp)
endif()

find_package(OpenCL QUIET)
find_program(ASC_OCLGRIND oclgrind)
if(OpenCL_FOUND AND ASC_OCLGRIND)
  add_executable(asc-bench-opencl EXCLUDE_FROM_ALL OpenCL.cpp)
  target_link_libraries(asc-bench-opencl PRIVATE OpenCL::OpenCL)
  target_sources(asc-bench PRIVATE Threads.cpp)
  target_compile_definitions(asc-bench PRIVATE BENCH_OPENCL="$<TARGET_FILE:asc-bench-opencl>")
  add_dependencies(asc-bench asc-bench-opencl)
endif()
add_kernels(registers.asc --npu-arch=dav-3510)

find_library(OPENBLAS_LIBRARY openblas)
if(OPENBLAS_LIBRARY)
  add_kernels(matmul.asc --npu-arch=dav-2201)
  add_kernels(multiply.asc --npu-arch=dav-2201)
  target_link_libraries(asc-bench PRIVATE "${OPENBLAS_LIBRARY}")
endif()
