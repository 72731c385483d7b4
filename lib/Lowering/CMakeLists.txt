add_asc_library(ascLowering
  DeviceOverloads.cpp
  Inclusions.cpp
  Launches.cpp
  Lowering.cpp
  TokenEditor.cpp
  LINK ascBasic)
