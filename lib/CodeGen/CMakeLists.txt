add_asc_library(ascCodeGen
  Accesses.cpp
  DeviceCode.cpp
  Emitter.cpp
  EntryPoints.cpp
  Guards.cpp
  Instructions.cpp
  LoopCounters.cpp
  Marks.cpp
  Meetings.cpp
  Pass.cpp
  Regions.cpp
  ThreadLoops.cpp
  ThreadStack.cpp
  Threads.cpp
  Transparent.cpp
  Variables.cpp
  LINK ascIntrinsics)
