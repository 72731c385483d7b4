# The runtime's unit tests, which unit.test runs.
find_package(GTest QUIET)
if(NOT GTest_FOUND)
  return()
endif()

add_executable(asc-unit-tests EXCLUDE_FROM_ALL
  ByteSetTest.cpp
  DeviceTest.cpp
  DigestTest.cpp
  ModelsTest.cpp
  PatternTest.cpp
  ShadowTest.cpp)
target_link_libraries(asc-unit-tests PRIVATE
  ascRuntimeHeaders asc_runtime GTest::gtest_main)
add_dependencies(check-asc asc-unit-tests)
