add_asc_library(ascChecks
  AddressSpace.cpp
  Alignment.cpp
  ArgumentRange.cpp
  CallContext.cpp
  Capacity.cpp
  Checks.cpp
  FailedCalls.cpp
  HeldErrors.cpp
  Launch.cpp
  StackBuffer.cpp
  Target.cpp
  LINK ascAnalysis)
