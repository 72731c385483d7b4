# Python packages that stand for the vendor's. A user puts them on PYTHONPATH.
set(root "${ASC_RESOURCE_DIR}/stand-ins")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  *.cpp *.h *.py)
foreach(file IN LISTS files)
  configure_file(${file} "${root}/${file}" COPYONLY)
endforeach()

# Through this, `import torch` imports torch_npu too, as it does the real one.
set(distribution "${root}/torch_npu-${PROJECT_VERSION}.dist-info")
file(CONFIGURE OUTPUT "${distribution}/METADATA" CONTENT
  "Metadata-Version: 2.1\nName: torch_npu\nVersion: ${PROJECT_VERSION}\n")
file(CONFIGURE OUTPUT "${distribution}/entry_points.txt" CONTENT
  "[torch.backends]\ntorch_npu = torch_npu:_autoload\n")

# What bindings use of torch_npu is inline code over the runtime, so its library
# is the runtime, whatever the version of PyTorch.
file(MAKE_DIRECTORY "${root}/torch_npu/lib" "${root}/torch_npu/include/third_party/acl")
file(CREATE_LINK ../../../lib/libasc_runtime.so "${root}/torch_npu/lib/libtorch_npu.so" SYMBOLIC)
file(CREATE_LINK ../../../../../include "${root}/torch_npu/include/third_party/acl/inc" SYMBOLIC)
file(CREATE_LINK ../python/asc_clang "${root}/asc_clang" SYMBOLIC)

# The real package has a header for each class.
function(forward_headers to)
  foreach(header IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${root}/torch_npu/include/torch_npu/csrc/${header}.h"
      CONTENT "#pragma once\n#include \"torch_npu/csrc/${to}.h\"\n")
  endforeach()
endfunction()
forward_headers(core/npu/NPUStream
  core/npu/NPUFunctions core/npu/NPUGuard npu/Module)
forward_headers(framework/OpCommand
  aten/NPUNativeFunctions aten/common/from_blob core/npu/DeviceUtils
  core/npu/NPUFormat framework/interface/EnvVariables framework/utils/CalcuOpUtil
  framework/utils/OpAdapter framework/utils/OpPreparation)
