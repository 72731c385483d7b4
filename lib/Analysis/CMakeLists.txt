add_asc_library(ascAnalysis
  Call.cpp
  Calls.cpp
  ControlFlow.cpp
  DeviceFunctions.cpp
  Expressions.cpp
  MemoryMap.cpp
  Operation.cpp
  Program.cpp
  Store.cpp
  Tensors.cpp
  Value.cpp
  ValueAnalysis.cpp
  VectorScopes.cpp
  LINK ascIntrinsics)
