add_asc_library(ascCodeGen
  Accesses.cpp
  Annotations.cpp
  DeviceCode.cpp
  Divisions.cpp
  Emitter.cpp
  EntryPoints.cpp
  InlineAPI.cpp
  Instructions.cpp
  NarrowVectorAccess.cpp
  Pass.cpp
  StoredPointers.cpp
  Tags.cpp
  Variables.cpp
  SIMT/Guards.cpp
  SIMT/LoopCounters.cpp
  SIMT/Reconvergence.cpp
  SIMT/Regions.cpp
  SIMT/ThreadLoops.cpp
  SIMT/ThreadStack.cpp
  SIMT/Threads.cpp
  LINK ascIntrinsics)
target_include_directories(ascCodeGen PRIVATE .)
