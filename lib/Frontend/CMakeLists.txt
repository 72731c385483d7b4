add_asc_library(ascFrontend
  Attributes.cpp
  Builtins.cpp
  Comments.cpp
  HostSymbols.cpp
  LocalConstants.cpp
  Plugin.cpp
  Pragma.cpp
  Selections.cpp
  Sides.cpp
  Target.cpp
  TypeNames.cpp
  UserDecls.cpp
  Leniency/ForeignNames.cpp
  Leniency/Harness.cpp
  Leniency/Instantiations.cpp
  Leniency/Keywords.cpp
  Leniency/Retries.cpp
  Leniency/Specializations.cpp
  LINK ascChecks)
target_include_directories(ascFrontend PRIVATE .)
