# Installation, and the packages that CPack makes of it.
#
# The directories are fixed, not GNUInstallDirs': the driver finds lib/asc from
# its own place, and find_package(ASC) runs before project(), when CMake does
# not yet search lib64 or a multiarch directory.
install(TARGETS asc-clang asc-clangd DESTINATION bin)
install(DIRECTORY "${ASC_RESOURCE_DIR}" "${PROJECT_BINARY_DIR}/lib/cmake"
  DESTINATION lib USE_SOURCE_PERMISSIONS
  PATTERN aarch64 EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs "${PROJECT_BINARY_DIR}/docs" DESTINATION share/doc/asc-clang)
install(FILES LICENSE README.md DESTINATION share/doc/asc-clang)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "asc-clang maintainers")
set(CPACK_PACKAGE_VENDOR "asc-clang maintainers")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A Clang-based front end for Ascend C that reports faults at compile time\nand runs kernels with no toolkit and no NPU.")
# dpkg-shlibdeps misses libLLVM, and the programs that the driver runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, libclang-rt-22-dev, libllvm22, lld-22, \
llvm-22, python3 (>= 3.10), python3-hypothesis (>= 6.60), python3-numpy")
# asc-op has CMake read an operator's options, and asc-gdb runs gdb.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, gdb")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
