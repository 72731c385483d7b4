add_asc_library(ascAnalysis
  Call.cpp
  FunctionValues.cpp
  Program.cpp
  Value.cpp
  ValueAnalysis.cpp
  VectorScopes.cpp
  LINK ascIntrinsics)
