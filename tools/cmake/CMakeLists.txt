# The package that users' projects find, in the build tree and once installed.
foreach(file IN ITEMS ASCCompileCommands.cmake ASCConfig.cmake ASCFunctions.cmake
                      CMakeASCCompiler.cmake.in CMakeASCInformation.cmake
                      CMakeDetermineASCCompiler.cmake CMakeTestASCCompiler.cmake)
  configure_file(ASC/${file} "${PROJECT_BINARY_DIR}/lib/cmake/ASC/${file}" COPYONLY)
endforeach()
