# The vendor's high-level library has a header for each function, under adv_api/
# and, in older releases, under lib/. Here each is a few generated lines.

function(write_stubs text)
  foreach(header IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${include_dir}/${header}.h" CONTENT "#pragma once\n${text}\n")
  endforeach()
endfunction()

function(write_library_stubs text directory)
  foreach(root IN ITEMS adv_api lib)
    list(TRANSFORM ARGN PREPEND "${root}/${directory}/" OUTPUT_VARIABLE headers)
    write_stubs("${text}" ${headers})
  endforeach()
endfunction()

# The same under the name that a function's header had before.
function(write_old_stubs text directory)
  list(TRANSFORM ARGN REPLACE ".+" "kernel_operator_\\0_intf" OUTPUT_VARIABLE names)
  write_library_stubs("${text}" ${directory} ${names})
endfunction()

# Including it stops the compiler, so that one error stands for all that would
# follow. The #error is for -w.
function(refusal variable part)
  set(${variable} "#pragma clang diagnostic fatal \"-W#warnings\"
#warning \"${part} is not emulated\"
#error \"${part} is not emulated\"" PARENT_SCOPE)
endfunction()

set(forward "#include \"kernel_operator.h\"")
write_library_stubs("${forward}" math
  acos acosh asin asinh atan atanh axpy bitwise_and bitwise_not bitwise_or
  bitwise_xor ceil clamp cos cosh cumsum digamma erf erfc exp floor fma fmod frac
  hypot is_finite is_inf is_nan lgamma log logical_and logical_ands logical_not
  logical_or logical_ors logical_xor philox power rint round sign sin sincos sinh
  tan tanh trunc where xor)
write_library_stubs("${forward}" activation geglu gelu reglu sigmoid silu swiglu swish)
write_library_stubs("${forward}" reduce mean reduce reduce_xor_sum sum)
write_library_stubs("${forward}" filter dropout)
write_library_stubs("${forward}" index arithprogression)
write_library_stubs("${forward}" pad broadcast pad)
write_library_stubs("${forward}" quantization
  antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize quantize)
write_library_stubs("${forward}" sort sort topk)
write_library_stubs("${forward}" transpose confusion_transpose transdata)
write_library_stubs("${forward}" select selectwithbytesmask)
write_library_stubs("${forward}" utils init_global_memory)
write_old_stubs("${forward}" math
  acos acosh asin asinh atan atanh axpy ceil clamp cos cosh digamma erf erfc exp
  floor frac lgamma log power round sign sin sinh tan tanh trunc xor)
write_old_stubs("${forward}" activation geglu gelu reglu sigmoid silu swiglu swish)
write_old_stubs("${forward}" reduce mean sum)
write_old_stubs("${forward}" filter dropout)
write_old_stubs("${forward}" index arithprogression)
write_old_stubs("${forward}" pad pad)
write_old_stubs("${forward}" quantization
  antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize quantize)
write_old_stubs("${forward}" select selectwithbytesmask)
write_old_stubs("${forward}" sort topk)
write_old_stubs("${forward}" transpose confusion_transpose)
write_stubs("#include \"adv_api/tiling_api.h\"" tiling/tiling_api lib/tiling_api)
write_stubs("#include \"graph/tensor.h\"" graph/types)

set(text "#include \"adv_api/matmul_names.h\"")
write_library_stubs("${text}" matmul matmul matmul_client matmul_config matmul_intf tiling)
write_library_stubs("${text}" . matmul_intf)
write_stubs("${text}" lib/matrix/matmul/matmul lib/matrix/matmul/tiling)
refusal(text "the convolution library")
write_library_stubs("${text}" conv/conv3d conv3d_api conv3d_config conv3d_intf)
write_library_stubs("${text}" conv_backprop
  conv3d_bp_filter_api conv3d_bp_filter_config conv3d_bp_filter_intf
  conv3d_bp_input_api conv3d_bp_input_config conv3d_bp_input_intf)
refusal(text "the softmax library")
write_library_stubs("${text}" activation
  logsoftmax simplesoftmax softmax softmaxflash softmaxflashv2 softmaxflashv3 softmaxgrad)
write_old_stubs("${text}" activation
  logsoftmax simple_softmax softmax softmax_flash softmax_flashv2 softmax_grad)
refusal(text "the normalisation library")
write_library_stubs("${text}" normalization
  batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize
  rmsnorm welfordfinalize)
write_old_stubs("${text}" normalization
  batchnorm deepnorm layernorm layernormgrad layernormgradbeta rmsnorm welfordfinalize)
refusal(text "HCCL")
write_library_stubs("${text}" hccl hccl hccl_common)
write_library_stubs("${text}" hcomm hcomm hcomm_common)
refusal(text "tensor_api")
write_stubs("${text}" tensor_api/tensor
  tensor_api/algorithm/copy tensor_api/algorithm/mmad tensor_api/arch/arch
  tensor_api/atom/atom tensor_api/tensor/layout tensor_api/tensor/pointer
  tensor_api/tensor/tensor tensor_api/utils/utils)
