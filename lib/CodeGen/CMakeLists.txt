add_asc_library(ascCodeGen
  Accesses.cpp
  DeviceCode.cpp
  Emitter.cpp
  EntryPoints.cpp
  Marks.cpp
  Pass.cpp
  Variables.cpp
  LINK ascIntrinsics)
