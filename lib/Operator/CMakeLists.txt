add_asc_library(ascOperator
  Binaries.cpp
  Definition.cpp
  HostTiling.cpp
  Layout.cpp
  OperatorProject.cpp
  LINK ascFrontend)
target_include_directories(ascOperator PRIVATE ../Headers)
