add_asc_generator(asc-tblgen
  CallEmitter.cpp
  HeaderEmitter.cpp
  LoweringEmitter.cpp
  Main.cpp
  Records.cpp
  ReferenceEmitter.cpp
  Rules.cpp
  TableEmitter.cpp)
target_link_libraries(asc-tblgen PRIVATE ascChips)
