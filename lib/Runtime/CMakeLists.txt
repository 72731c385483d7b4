find_package(Threads REQUIRED)
find_path(SLEEF_INCLUDE_DIR sleef.h HINTS "${llvm_prefix}/include" REQUIRED)
find_library(SLEEF_LIBRARY sleef HINTS "${llvm_prefix}/lib" REQUIRED)

add_library(ascRuntimeObjects OBJECT
  Checkers/AccessLog.cpp
  Checkers/BlockRaces.cpp
  Checkers/Checkers.cpp
  Checkers/Initialization.cpp
  Checkers/Ordering.cpp
  Checkers/Overlaps.cpp
  Checkers/PipeRaces.cpp
  Checkers/Rehearsal.cpp
  Checkers/Shadow.cpp
  Checkers/ThreadHistory.cpp
  Checkers/ThreadRaces.cpp
  Checkers/Timeline.cpp
  Checkers/Trace.cpp
  Core/Core.cpp
  Core/Faults.cpp
  Core/Fiber.cpp
  Core/Footprints.cpp
  Core/GlobalMemory.cpp
  Core/Json.cpp
  Core/Launch.cpp
  Core/Layout.cpp
  Core/Names.cpp
  Core/Pattern.cpp
  Core/Report.cpp
  Core/Settings.cpp
  Core/Signals.cpp
  Core/Sweeps.cpp
  Core/ThreadBarriers.cpp
  Core/Threads.cpp
  Core/Warps.cpp
  Core/Worker.cpp
  Host/Devices.cpp
  Host/Errors.cpp
  Host/Harness.cpp
  Host/Memory.cpp
  Host/Platform.cpp
  Host/Streams.cpp
  Ops/AtomicMode.cpp
  Ops/CrossCore.cpp
  Ops/BFloat16.cpp
  Ops/Buffers.cpp
  Ops/Conversion.cpp
  Ops/DataMove.cpp
  Ops/Dump.cpp
  Ops/MemorySync.cpp
  Ops/Pipes.cpp
  Ops/Fixpipe.cpp
  Ops/Fractals.cpp
  Ops/Image.cpp
  Ops/LibraryMath.cpp
  Ops/LibraryShapes.cpp
  Ops/Level1.cpp
  Ops/Multiply.cpp
  Ops/Print.cpp
  Ops/RoundMode.cpp
  Ops/RegisterBlocks.cpp
  Ops/RegisterConvert.cpp
  Ops/Scalar.cpp
  Ops/RegisterLanes.cpp
  Ops/StridedCopy.cpp
  Ops/Sync.cpp
  Ops/SystemVariables.cpp
  Ops/ThreadMath.cpp
  Ops/ThreadMemory.cpp
  Ops/Tiles.cpp
  Ops/Unfold.cpp
  Ops/Transcendental.cpp
  Ops/VectorConvert.cpp
  Ops/Repeats.cpp
  Ops/VectorPermute.cpp
  Ops/VectorReduce.cpp
  Ops/VectorSelect.cpp
  Ops/VectorSort.cpp
  Ops/VectorCompute.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_sources(ascRuntimeObjects PRIVATE Ops/TranscendentalAVX.cpp)
  set_property(SOURCE Ops/TranscendentalAVX.cpp PROPERTY COMPILE_OPTIONS -mavx)
endif()
find_package(nlohmann_json 3.4 REQUIRED)
target_link_libraries(ascRuntimeObjects PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(ascRuntimeObjects PRIVATE
  . ../Headers "${PROJECT_SOURCE_DIR}/include")
target_include_directories(ascRuntimeObjects SYSTEM PRIVATE "${SLEEF_INCLUDE_DIR}")
target_compile_options(ascRuntimeObjects PRIVATE
  -ffp-contract=off -fexcess-precision=16 -fno-strict-aliasing
  -ftls-model=initial-exec -fno-semantic-interposition -Wno-psabi)
# Clang 22 warns about the insides of std::stable_sort in libstdc++ 12.
target_compile_options(ascRuntimeObjects PRIVATE -Wno-deprecated-declarations)

# Programs share one runtime with the kernel libraries that they load, unless
# -static-libasc picks the archive.
set(library_dir "${ASC_RESOURCE_DIR}/lib")
add_library(asc_runtime SHARED $<TARGET_OBJECTS:ascRuntimeObjects>)
target_link_options(asc_runtime PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(asc_runtime PRIVATE Threads::Threads "${SLEEF_LIBRARY}")
set_target_properties(asc_runtime PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${library_dir}"
  SOVERSION "${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")

add_library(asc_runtime_static STATIC $<TARGET_OBJECTS:ascRuntimeObjects>)
set_target_properties(asc_runtime_static PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY "${library_dir}/static" OUTPUT_NAME asc_runtime)
asc_sanitize_runtime(ascRuntimeObjects asc_runtime asc_runtime_static)

# SLEEF comes only as a shared library. This linker script names it for the
# programs that call it, and needs no development package.
file(REAL_PATH "${SLEEF_LIBRARY}" sleef)
string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" sleef "${sleef}")
file(CONFIGURE OUTPUT "${library_dir}/static/libasc_sleef.so"
  CONTENT "INPUT(AS_NEEDED(\"${sleef}\"))\n")

# Projects name the vendor's libraries. Each is the runtime under another name.
file(MAKE_DIRECTORY "${library_dir}/static")
foreach(name IN ITEMS acl_rt ascend_dump ascendalog ascendc_acl_stub
                      ascendc_runtime ascendcl c_sec cpudebug_acl_stub
                      error_manager ge_common_base graph_base mmpa npu_drv
                      npu_drv_camodel platform profapi register runtime
                      runtime_camodel tiling_api unified_dlog)
  foreach(pattern IN ITEMS lib@.so static/lib@.a)
    string(REPLACE @ ${name} link ${pattern})
    string(REPLACE @ asc_runtime target ${pattern})
    cmake_path(GET target FILENAME target)
    file(CREATE_LINK ${target} "${library_dir}/${link}" SYMBOLIC)
  endforeach()
endforeach()
