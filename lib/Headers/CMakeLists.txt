# Copies the hand-written headers next to the generated ones.
set(include_dir "${ASC_RESOURCE_DIR}/include")
set(copies "")

function(copy_headers root)
  foreach(header IN LISTS ARGN)
    add_custom_command(OUTPUT "${include_dir}/${header}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${root}/${header}" "${include_dir}/${header}"
      DEPENDS "${root}/${header}"
      VERBATIM)
    list(APPEND copies "${include_dir}/${header}")
  endforeach()
  set(copies "${copies}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  *.h *.def)
copy_headers("${CMAKE_CURRENT_SOURCE_DIR}" ${headers})
copy_headers("${PROJECT_SOURCE_DIR}/include"
  asc/Basic/ABI.h asc/Basic/Chip.h asc/Basic/NumberFormat.h)
copy_headers("${PROJECT_BINARY_DIR}/include" asc/Basic/Chips.inc)
add_custom_target(ascHeaders ALL DEPENDS ${copies})
add_dependencies(ascHeaders ascChips)

include(Library.cmake)

# Parts of the vendor's kernel_operator.h that have no file of their own here.
write_stubs("#include \"kernel_operator.h\""
  basic_api/core_mng/roc/kernel_operator_cube_group_intf
  basic_api/core_mng/roc/kernel_operator_group_barrier_intf
  basic_api/kernel_basic_intf
  basic_api/kernel_common
  basic_api/kernel_cube_intf
  basic_api/kernel_event
  basic_api/kernel_macros
  basic_api/kernel_operator_conv2d_intf
  basic_api/kernel_operator_determine_compute_sync_intf
  basic_api/kernel_operator_gemm_intf
  basic_api/kernel_operator_intf
  basic_api/kernel_operator_swap_mem_intf
  basic_api/kernel_operator_utils_intf
  basic_api/kernel_operator_vec_bilinearinterpolation_intf
  basic_api/kernel_operator_vec_binary_intf
  basic_api/kernel_operator_vec_binary_scalar_intf
  basic_api/kernel_operator_vec_brcb_intf
  basic_api/kernel_operator_vec_createvecindex_intf
  basic_api/kernel_operator_vec_duplicate_intf
  basic_api/kernel_operator_vec_gather_mask_intf
  basic_api/kernel_operator_vec_scatter_intf
  basic_api/kernel_operator_vec_ternary_scalar_intf
  basic_api/kernel_operator_vec_transpose_intf
  basic_api/kernel_operator_vec_unary_intf
  basic_api/kernel_operator_vec_vpadding_intf
  basic_api/kernel_prof_trace_intf
  basic_api/reg_compute/kernel_reg_compute_common_intf
  impl/dav_c220/kernel_operator_reg_others_impl)
# The same for its internal headers, which kernels reach by several paths.
foreach(root IN ITEMS basic_api impl/basic_api)
  set(names common_types kernel_check kernel_log kernel_operator_coord
    kernel_pop_stack_buffer
    kernel_reg kernel_scalar kernel_tensor_base kernel_tensor_impl
    kernel_tpipe_base kernel_tpipe_impl kernel_utils_base)
  list(TRANSFORM names PREPEND ${root}/)
  write_stubs("#include \"kernel_operator.h\"" ${names})
endforeach()
write_stubs("#include \"kernel_operator.h\""
  impl/basic_api/kernel_event impl/basic_api/kernel_macros
  impl/basic_api/kernel_operator_layout impl/basic_api/kernel_operator_tensor_trait
  impl/basic_api/kernel_utils)
# The prelude has what these define.
write_stubs("" impl/utils/sys_constants impl/utils/sys_macros
  utils/base/sys_constants utils/base/sys_macros)
write_stubs("#include \"basic_api/kernel_base_types.h\""
  impl/utils/common_types utils/common_types)
# The vendor has a header for each name in AscendC::Std.
function(write_std_stubs part)
  list(TRANSFORM ARGN PREPEND impl/utils/std/${part}/)
  write_stubs("#include \"utils/std/${part}.h\"" ${ARGN})
endfunction()
write_std_stubs(algorithm max min)
write_std_stubs(cmath abs ceil_align ceil_division divide sqrt)
write_std_stubs(tuple ignore tuple_impl)
write_std_stubs(utility declval forward integer_sequence move)
write_std_stubs(type_traits add_const add_cv add_lvalue_reference add_pointer
  add_rvalue_reference add_volatile conditional decay enable_if integral_constant
  is_array is_base_of is_class is_const is_constant is_convertible
  is_floating_point is_function is_integral is_one_of is_pointer is_reference
  is_same is_tuple is_union is_void remove_const remove_cv remove_cvref
  remove_extent remove_pointer remove_reference remove_volatile)
# The host's logging. Kernels get it from headers that they share with the host.
write_stubs("#ifndef __ASC_ARCH__\n#include \"base/dlog_pub.h\"\n#endif" toolchain/slog slog)
write_stubs("#include \"base/dlog_pub.h\""
  alog_pub base/alog_pub base/log_types dlog_pub toolchain/dlog_pub)
write_stubs("#include <op_common/log/log.h>" log/log)
# The host's framework has a header for each class.
foreach(root IN ITEMS exe_graph/runtime runtime)
  set(names compute_node_info continuous_vector infer_datatype_context
    infer_shape_range_context kernel_context range storage_format storage_shape
    stride tensor tiling_data tiling_parse_context)
  if(root STREQUAL "runtime")
    list(APPEND names infer_shape_context runtime_attrs shape tiling_context)
  endif()
  list(TRANSFORM names PREPEND ${root}/)
  write_stubs("#include \"register/op_impl_registry.h\"" ${names})
endforeach()
write_stubs("#include \"register/op_def.h\""
  graph/graph graph/operator register/device_op_impl_registry
  register/op_config_registry register/op_def_factory register/op_def_registry)
write_stubs("#include \"graph/error_codes.h\"" graph/ge_error_codes)
write_stubs("#include \"platform/platform_infos_def.h\""
  platform/platform_info platform/platform_info_def)
write_stubs("#include \"acl/acl.h\"" acl/acl_base acl/acl_base_rt)
write_stubs("#include \"tiling/platform/platform_ascendc.h\"" platform/platform_ascendc)
write_stubs("#include \"tikicpulib.h\"" kern_fwk stub_def stub_fun)
write_stubs("#include \"utils/tiling/template_argument.h\""
  ascendc/host_api/tiling/template_argument
  tiling/template_argument)
write_stubs("#include \"c_api/utils/enum.h\"\n#include \"c_api/utils/union.h\""
  c_api/utils_intf)
# Hand-written aclnn functions have op_api on their include path. Tiling code
# does not, since it has other macros of the same names.
set(parts opdev/aicpu/aicpu_task opdev/data_type_utils opdev/format_utils
  opdev/make_op_executor opdev/op_def opdev/op_dfx opdev/op_errno
  opdev/tensor_view_utils aclnn_kernels/cast aclnn_kernels/common/op_error_check
  aclnn_kernels/contiguous aclnn_kernels/reshape aclnn_kernels/transdata
  aclnn_kernels/transpose)
list(TRANSFORM parts PREPEND op_api/)
write_stubs("#include \"op_api/opdev/op_executor.h\"
#include \"op_api/opdev/op_log.h\"\n#include \"op_api/opdev/platform.h\"" ${parts})
# What only the toolkit has is an error that says so.
write_stubs("#error \"asc-clang has no graph engine and no offline models; call the operator through its aclnn function\""
  acl/acl_mdl acl/acl_op acl/acl_op_compiler ge/ge_api ge/ge_ir_build)
set(built_in add argmax batch_matmul cast cat contiguous copy div fill_scalar
  layer_norm matmul mm mul permute reduce_sum rms_norm slice softmax sub
  trans_matmul_weight zero)
list(TRANSFORM built_in PREPEND aclnnop/aclnn_)
write_stubs("#error \"asc-clang lacks the toolkit's built-in aclnn operators; 'asc-op build' makes one from its sources\""
  ${built_in})
