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
write_library_stubs("${forward}" pad broadcast)
write_library_stubs("${forward}" select selectwithbytesmask)
write_library_stubs("${forward}" utils init_global_memory)
write_stubs("#include \"adv_api/tiling_api.h\"" tiling/tiling_api lib/tiling_api)
write_stubs("#include \"graph/tensor.h\"" graph/types)

set(text "#include \"adv_api/matmul_names.h\"")
write_library_stubs("${text}" matmul matmul matmul_client matmul_config matmul_intf)
write_library_stubs("${text}" . matmul_intf)
write_stubs("${text}" lib/matrix/matmul/matmul lib/matrix/matmul/tiling)
refusal(text "the convolution library")
write_library_stubs("${text}" conv/conv3d conv3d_api)
write_library_stubs("${text}" conv_backprop conv3d_bp_filter_api conv3d_bp_input_api)
refusal(text "the softmax library")
write_library_stubs("${text}" activation
  logsoftmax simplesoftmax softmax softmaxflash softmaxflashv2 softmaxflashv3 softmaxgrad)
refusal(text "the normalisation library")
write_library_stubs("${text}" normalization
  batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize
  rmsnorm welfordfinalize)
refusal(text "HCCL")
write_library_stubs("${text}" hccl hccl)
write_library_stubs("${text}" hcomm hcomm)
refusal(text "tensor_api")
write_stubs("${text}" tensor_api/tensor)
