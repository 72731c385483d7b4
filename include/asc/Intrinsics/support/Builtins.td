//===- Builtins.td - The compiler's builtins by chip ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They have no pages, so a chip has those that the vendor's library calls for
// it. With a fixpipe, the builtins that compute take registers, and are not
// declared.
//
//===----------------------------------------------------------------------===//

def : Offers<SharedCores, [
    "abs", "copy_gm_to_cbuf", "copy_gm_to_ubuf", "copy_ubuf_to_gm",
    "copy_ubuf_to_ubuf", "get_block_idx", "get_block_num", "get_imm",
    "load_cbuf_to_ca", "load_cbuf_to_cb", "load_gm_to_cbuf", "max", "min",
    "pipe_barrier", "set_atomic_none", "set_flag", "set_fmatrix", "set_padding",
    "set_vector_mask", "sqrt", "wait_flag"]>;
foreach chip = !filter(c, SharedCores, !lt(c.EventIds, 8)) in
def : Restricts<[chip], ["set_flag", "wait_flag"],
                [InRange<["id"], 0, !sub(chip.EventIds, 1)>]>;

def : Offers<AllBut910, [
    "bcnt0", "bcnt1", "clz", "dc_preload", "dcci", "get_ctrl", "get_vms4_sr",
    "sbitset0", "sbitset1", "set_ctrl", "set_mask_count", "set_mask_norm", "sff0",
    "sff1", "sflbits", "trap"]>;
def : Offers<[Dav2002, Dav3002], ["set_atomic_f16", "set_atomic_s16"]>;
def : Offers<ChipsWithoutFixpipe # [Dav3002], ["set_atomic_f32"]>;

def : Offers<ChipsWithoutFixpipe, [
    "load_gm_to_ca", "load_gm_to_cb", "scatter_vnchwconv_b16",
    "scatter_vnchwconv_b8", "set_cmpmask", "set_deqscale", "set_va_reg_sb", "vabs",
    "vadd", "vadds", "vand", "vaxpy", "vcadd", "vcgadd", "vcgmax", "vcgmin", "vcmax",
    "vcmin", "vcmpv_eq", "vcmpv_ge", "vcmpv_gt", "vcmpv_le", "vcmpv_lt", "vcmpv_ne",
    "vconv_deq", "vconv_f162f32", "vconv_f162s32a", "vconv_f162s32c",
    "vconv_f162s32f", "vconv_f162s32r", "vconv_f162s32z", "vconv_f162s8",
    "vconv_f162s8a", "vconv_f162s8c", "vconv_f162s8f", "vconv_f162s8z",
    "vconv_f162u8", "vconv_f162u8a", "vconv_f162u8c", "vconv_f162u8f",
    "vconv_f162u8z", "vconv_f322f16", "vconv_f322f16o", "vconv_f322s32a",
    "vconv_f322s32c", "vconv_f322s32f", "vconv_f322s32r", "vconv_f322s32z",
    "vconv_s322f32", "vconv_s82f16", "vconv_u82f16", "vcpadd", "vdiv", "vector_dup",
    "vexp", "vln", "vmax", "vmin", "vmul", "vmuls", "vnot", "vor", "vrec", "vrelu",
    "vrsqrt", "vsel", "vsqrt", "vsub", "vtranspose"]>;

def : Offers<[Dav2002], [
    "get_arch_ver", "get_cmpmask", "get_max_min_cnt", "get_pc", "get_rsvd_cnt",
    "preload", "scatter_vnchwconv_b32", "vaddrelu", "vaddreluconv_f162s8",
    "vaddreluconv_f322f16", "vaddreluconv_s162s8", "vcmp_eq", "vcmp_ge", "vcmp_gt",
    "vcmp_le", "vcmp_lt", "vcmp_ne", "vcmpvs_eq", "vcmpvs_ge", "vcmpvs_gt",
    "vcmpvs_le", "vcmpvs_lt", "vcmpvs_ne", "vconv_f162s16r", "vconv_f162s4",
    "vconv_s162f16", "vgather", "vlrelu", "vmadd", "vmaddrelu", "vmaxs", "vmins",
    "vmla", "vmulconv_f162s8", "vmulconv_f162u8", "vreduce", "vsubrelu",
    "vsubreluconv_f162s8", "vsubreluconv_f322f16", "vsubreluconv_s162s8"]>;
