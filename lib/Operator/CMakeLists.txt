add_asc_library(ascOperator
  HostTiling.cpp
  OperatorProject.cpp
  LINK ascFrontend)
target_include_directories(ascOperator PRIVATE ../Headers)
