# The packages that users' projects find, in the build tree and once installed.
foreach(file IN ITEMS
    ASC/aclrtlaunch.h.in ASC/ASCCompileCommands.cmake ASC/ASCConfig.cmake
    ASC/ASCFunctions.cmake ASC/ASCKernelProject.cmake ASC/ASCLaunchHeaders.cmake
    ASC/ASCOperators.cmake ASC/ASCProducts.cmake ASC/CMakeASCCompiler.cmake.in
    ASC/CMakeASCInformation.cmake ASC/installer.sh.in ASC/package-config.cmake.in
    ASC/CMakeDetermineASCCompiler.cmake ASC/CMakeTestASCCompiler.cmake
    tikicpulib/choose-compiler tikicpulib/tikicpulibConfig.cmake)
  configure_file(${file} "${PROJECT_BINARY_DIR}/lib/cmake/${file}" COPYONLY)
endforeach()

# Older projects look for fixed paths below the toolkit, which lib/asc stands for.
function(add_toolkit_file path module)
  cmake_path(GET path PARENT_PATH directory)
  file(RELATIVE_PATH relative "${ASC_RESOURCE_DIR}/${directory}"
    "${PROJECT_BINARY_DIR}/lib/cmake/${module}")
  file(CONFIGURE OUTPUT "${ASC_RESOURCE_DIR}/${path}" @ONLY
    CONTENT "include(\"\${CMAKE_CURRENT_LIST_DIR}/@relative@\")\n")
endfunction()

add_toolkit_file(tools/tikicpulib/lib/cmake/tikicpulibConfig.cmake
  tikicpulib/tikicpulibConfig.cmake)
foreach(part IN ITEMS compiler tools)
  add_toolkit_file(${part}/tikcpp/ascendc_kernel_cmake/ascendc.cmake
    ASC/ASCKernelProject.cmake)
endforeach()
file(CREATE_LINK lib "${ASC_RESOURCE_DIR}/lib64" SYMBOLIC)
foreach(script IN ITEMS bin/setenv.bash set_env.sh)
  configure_file(set_env.sh "${ASC_RESOURCE_DIR}/${script}" COPYONLY)
endforeach()
