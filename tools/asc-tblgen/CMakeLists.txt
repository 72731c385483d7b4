add_executable(asc-tblgen
  CallEmitter.cpp
  HeaderEmitter.cpp
  LoweringEmitter.cpp
  Main.cpp
  Records.cpp
  ReferenceEmitter.cpp
  TableEmitter.cpp)
# By file, because the target would bring a second copy of LLVMSupport.
target_link_libraries(asc-tblgen PRIVATE
  ascLLVMHeaders "$<TARGET_FILE:LLVMTableGen>" LLVM)
