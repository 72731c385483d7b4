add_asc_library(ascChecks
  Checks.cpp
  HeldErrors.cpp
  LINK ascIntrinsics)
