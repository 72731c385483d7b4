add_asc_library(ascEditor
  Background.cpp
  Commands.cpp
  Document.cpp
  Documentation.cpp
  Findings.cpp
  Focus.cpp
  Includes.cpp
  Names.cpp
  Parse.cpp
  Plugin.cpp
  Reading.cpp
  Surroundings.cpp
  Variants.cpp
  LINK ascDriver)
