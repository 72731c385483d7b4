find_package(Threads REQUIRED)

add_library(asc_runtime SHARED
  Checkers/Trace.cpp
  Core/Core.cpp
  Core/Fiber.cpp
  Core/Footprints.cpp
  Core/GlobalMemory.cpp
  Core/Launch.cpp
  Core/Layout.cpp
  Core/Report.cpp
  Core/Settings.cpp
  Core/Threads.cpp
  Core/Worker.cpp
  Host/Devices.cpp
  Host/Errors.cpp
  Host/Memory.cpp
  Host/Streams.cpp
  Ops/CrossCore.cpp
  Ops/BFloat16.cpp
  Ops/Buffers.cpp
  Ops/DataMove.cpp
  Ops/Pipes.cpp
  Ops/Image.cpp
  Ops/Print.cpp
  Ops/RegisterBlocks.cpp
  Ops/Sync.cpp
  Ops/SystemVariables.cpp
  Ops/ThreadMemory.cpp
  Ops/VectorCompute.cpp)
target_include_directories(asc_runtime PRIVATE
  . ../Headers "${PROJECT_SOURCE_DIR}/include")
target_compile_options(asc_runtime PRIVATE
  -ffp-contract=off -fexcess-precision=16 -fno-strict-aliasing
  -ftls-model=initial-exec -fno-semantic-interposition -Wno-psabi)
# Clang 22 warns about the insides of std::stable_sort in libstdc++ 12.
target_compile_options(asc_runtime PRIVATE -Wno-deprecated-declarations)
target_link_options(asc_runtime PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(asc_runtime PRIVATE Threads::Threads)
set_target_properties(asc_runtime PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
