add_asc_library(ascLowering
  BufferNames.cpp
  BuiltinLowering.cpp
  DeviceOverloads.cpp
  Inclusions.cpp
  KernelDescription.cpp
  Launchers.cpp
  Launches.cpp
  Lowering.cpp
  Renamer.cpp
  TokenEditor.cpp
  LINK ascBasic ascFrontend ascIntrinsics)
