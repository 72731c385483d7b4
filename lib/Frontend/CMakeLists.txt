add_asc_library(ascFrontend
  Attributes.cpp
  HostSymbols.cpp
  Plugin.cpp
  Pragma.cpp
  Target.cpp
  LINK ascChecks)
