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

# A function's header, and beside it those of its types and of its host tiling.
function(write_function_stubs directory)
  set(kernel "#include \"kernel_operator.h\"")
  write_library_stubs("${kernel}" ${directory} ${ARGN})
  foreach(suffix IN ITEMS utils tiling tiling_intf tilingdata)
    list(TRANSFORM ARGN APPEND _${suffix} OUTPUT_VARIABLE names)
    if(suffix STREQUAL "utils")
      write_library_stubs("${kernel}" ${directory} ${names})
    else()
      write_library_stubs("#include \"adv_api/tiling_api.h\"" ${directory} ${names})
      list(TRANSFORM names PREPEND tiling/${directory}/)
      write_stubs("#include \"adv_api/tiling_api.h\"" ${names})
    endif()
  endforeach()
endfunction()

# A stub under the name that a function's header had before.
function(write_old_stubs text directory)
  list(TRANSFORM ARGN REPLACE ".+" "kernel_operator_\\0_intf" OUTPUT_VARIABLE names)
  write_library_stubs("${text}" ${directory} ${names})
endfunction()

set(forward "#include \"kernel_operator.h\"")
write_function_stubs(math
  acos acosh asin asinh atan atanh axpy bitwise_and bitwise_not bitwise_or
  bitwise_xor ceil clamp cos cosh cumsum digamma erf erfc exp floor fma fmod frac
  hypot is_finite is_inf is_nan lgamma log logical_and logical_ands logical_not
  logical_or logical_ors logical_xor philox power rint round sign sin sincos sinh
  tan tanh trunc where xor)
write_function_stubs(activation
  geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmax softmaxflash
  softmaxflashv2 softmaxflashv3 softmaxgrad swiglu swish)
write_function_stubs(normalization
  batchnorm deepnorm groupnorm layernorm layernorm_grad layernorm_grad_beta
  layernormgrad layernormgradbeta normalize rmsnorm welfordfinalize)
write_function_stubs(hccl hccl)
write_library_stubs("${forward}" .
  cube_group/cube_group_intf hccl/hccl_common reduce/reduce_common
  sort/sort_utils_constants sort/topk_utils_constants transpose/transdata_common
  utils/types)
write_function_stubs(reduce mean reduce reduce_xor_sum sum)
write_function_stubs(filter dropout)
write_function_stubs(index arithprogression)
write_function_stubs(pad broadcast pad)
write_function_stubs(quantization
  antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize quantize)
write_function_stubs(sort sort topk)
write_function_stubs(transpose confusion_transpose transdata)
write_function_stubs(select selectwithbytesmask)
write_function_stubs(utils init_global_memory)
write_old_stubs("${forward}" math
  acos acosh asin asinh atan atanh axpy ceil clamp cos cosh digamma erf erfc exp
  floor frac lgamma log power round sign sin sinh tan tanh trunc xor)
write_old_stubs("${forward}" activation
  geglu gelu logsoftmax reglu sigmoid silu simple_softmax softmax softmax_flash
  softmax_flashv2 softmax_grad swiglu swish)
write_old_stubs("${forward}" normalization
  batchnorm deepnorm layernorm layernormgrad layernormgradbeta rmsnorm welfordfinalize)
# Before the functions had families, each had a folder.
foreach(name IN ITEMS
    acos asin atan broadcast ceil clamp cos erf exp floor geglu gelu layernorm log
    power reduce rmsnorm round sigmoid sign silu sin softmax swiglu swish tan tanh)
  write_stubs("${forward}" lib/${name}/kernel_operator_${name}_intf)
endforeach()
write_old_stubs("${forward}" reduce mean sum)
write_old_stubs("${forward}" filter dropout)
write_old_stubs("${forward}" index arithprogression)
write_old_stubs("${forward}" pad pad)
write_old_stubs("${forward}" quantization
  antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize quantize)
write_old_stubs("${forward}" select selectwithbytesmask)
write_old_stubs("${forward}" sort topk)
write_old_stubs("${forward}" transpose confusion_transpose)
write_stubs("#include \"adv_api/tiling_api.h\""
  lib/tiling_api tiling/broadcast/broadcast_tiling tiling/tiling_api)

set(text "#include \"adv_api/matmul_class.h\"")
write_library_stubs("${text}" matmul
  constant_tiling matmul matmul_client matmul_config matmul_intf tiling)
write_library_stubs("${text}" . matmul_intf)
write_stubs("${text}" lib/matrix/matmul/matmul lib/matrix/matmul/tiling)
write_library_stubs("#include \"adv_api/tiling_api.h\"" matmul
  bmm_tiling matmul_tiling matmul_tiling_base matmul_tilingdata)

set(text "#include \"adv_api/declared/convolution.h\"")
write_library_stubs("${text}" conv
  common/conv_common common/conv_forward_config
  conv3d/conv3d_api conv3d/conv3d_config conv3d/conv3d_intf)
write_library_stubs("${text}" conv_backprop
  common/conv3d_bp_config_base
  conv3d_bp_filter_api conv3d_bp_filter_config conv3d_bp_filter_intf
  conv3d_bp_input_api conv3d_bp_input_config conv3d_bp_input_intf)
write_library_stubs("#include \"adv_api/declared/channels.h\"" hcomm
  hcomm hcomm_common)

# The user's own copy of the vendor's headers comes after ours. Without one, the
# first error ends the compile, since it stands for all that would follow. The
# #error is for -w.
set(advice "tensor_api is part of the vendor's asc-devkit; name your copy with -I")
foreach(header IN ITEMS tensor algorithm/copy algorithm/mmad arch/arch atom/atom
                        tensor/layout tensor/pointer tensor/tensor utils/utils)
  write_stubs("#if __has_include_next(<tensor_api/${header}.h>)
#include_next <tensor_api/${header}.h>
#else
#pragma clang diagnostic fatal \"-W#warnings\"
#warning \"${advice}\"
#error \"${advice}\"
#endif" tensor_api/${header})
endforeach()

# The host's form of each flat struct in library_tilings.def, with accessors.
set(tilings "${CMAKE_CURRENT_SOURCE_DIR}/kernel_tiling/library_tilings.def")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${tilings}")
file(READ "${tilings}" tilings)
string(REPLACE ";" "|" tilings "${tilings}")
string(REGEX MATCHALL "\n__ASC_TILING[^)]*" tilings "${tilings}")
list(FILTER tilings EXCLUDE REGEX "\\[|TilingData,")
set(text "#include \"register/tilingdata_base.h\"\nnamespace optiling {\n")
foreach(tiling IN LISTS tilings)
  string(REGEX MATCHALL "[A-Za-z0-9_]+({})?" words "${tiling}")
  list(POP_FRONT words macro name)
  string(APPEND text "BEGIN_TILING_DATA_DEF(${name})\n")
  foreach(word IN LISTS words)
    if(word MATCHES "(.*){}")
      string(APPEND text "TILING_DATA_FIELD_DEF(${type}, ${CMAKE_MATCH_1})\n")
    else()
      set(type ${word})
    endif()
  endforeach()
  string(APPEND text "END_TILING_DATA_DEF\n")
endforeach()
write_stubs("${text}}" kernel_tiling/host_tilings)
