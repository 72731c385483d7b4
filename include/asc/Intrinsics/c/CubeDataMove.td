//===- CubeDataMove.td - Copies to and from L1 ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def CubeDataMoveHeader
    : Header<"c_api/cube_datamove/cube_datamove.h",
             "Copies within the cube core",
             ["asc/emu/forms/c/Cube.h", "asc/emu/library/image/Image.h",
              "c_api/sys_var/sys_var.h"]>;

defvar CubeTypes = ["int8_t", "uint8_t", "half", "bfloat16_t", "int32_t",
                    "uint32_t", "float"];
defvar CubeShorts = ["int16_t", "uint16_t"];
defvar CubeFloat8s = ["fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t"];
defvar CubeFloat4s = ["fp4x2_e2m1_t", "fp4x2_e1m2_t"];
defvar CubeTypesOn3510 = CubeTypes # CubeShorts # CubeFloat8s;

class CubeOut<Space memory, string type = "$T *", string name = "dst">
    : Out<memory, name, "Where the data goes.", type>;
class CubeIn<Space memory, string type = "$T *", string name = "src">
    : In<memory, name, "Where the data is.", type>;

defvar CubeCacheHint =
    Param<"uint8_t", "l2_cache_ctl", "A hint, which changes no result.">;
defvar CubeByteCount = Param<"uint32_t", "size", "The number of bytes.">;

class L1BurstsOf<string srcGap = "src_gap", string dstGap = "dst_gap",
                 string unit = "32-byte blocks"> {
  list<Param> Params = [
      Param<"uint16_t", "n_burst", "The number of bursts.">,
      Param<"uint16_t", "len_burst", "The " # unit # " in each burst.">,
      Param<"uint16_t", srcGap,
            "The 32-byte blocks skipped after a burst of the source.">,
      Param<"uint16_t", dstGap,
            "The " # unit # " skipped after a burst of the destination.">];
}
defvar L1Bursts = L1BurstsOf<>.Params;
defvar L1BurstRanges = [InRange<["n_burst"], 1, 4095>,
                        InRange<["len_burst"], 1, 65535>];
defvar L1BurstExtents = !foreach(n, ["dst", "src"],
    GappedBursts<n, "n_burst", "len_burst", 32, n # "_gap", 32>);

class FractalRun<string first> {
  list<Param> Params = [
      Param<"uint16_t", first, "The first fractal to copy.">,
      Param<"uint8_t", "repeat", "The number of fractals.">,
      Param<"uint16_t", "src_stride",
            "The fractals from the start of one in `src` to the next.">,
      Param<"uint16_t", "dst_gap", "The fractals skipped after one in `dst`.">];
}

//===----------------------------------------------------------------------===//
// From GM to L1
//===----------------------------------------------------------------------===//

defvar ChannelModes =
    "Modes 1 to 5 fill each block of `dst` from the next 1, 2, 4, 8 or 16 bytes "
    "of `src`, and padding. Modes 6 to 8 take the first 4, 8 or 16 bytes of "
    "each block of `src`, and pack them. The side that is packed has no gaps.";

let DeclaredIn = CubeDataMoveHeader, OnCore = CubeCore, OnPipe = PipeMTE2,
    Constraints = [AlignedTo<["dst"], 32>] in {

defvar untyped = [CubeOut<L1, "void *">, CubeIn<GM, "void *">];
defvar typed = [CubeOut<L1>, CubeIn<GM>];

let Chips = [Dav2201] in {
  let Summary = "Copies from GM to L1.", Emulation = "copyBlocks",
      Constraints = [AlignedTo<["dst"], 32>, MultipleOf<["size"], 32>],
      Extents = [Bytes<["dst", "src"], "size">] in
  defm asc_copy_gm2l1 : WithSync<"asc_copy_gm2l1", untyped # [CubeByteCount]>;

  def asc_copy_gm2l1_gaps : Intrinsic<"asc_copy_gm2l1", untyped # L1Bursts> {
    let Summary = "Copies bursts from GM to L1.";
    let Details = "Cast the pointers to `void *`: most others select the "
                  "overload that copies fractals.";
    let Constraints = [AlignedTo<["dst"], 32>] # L1BurstRanges;
    let Extents = L1BurstExtents;
    let Emulation = "copyBlocksWithGaps";
  }

  foreach mode = 1...8 in {
    defvar name = "asc_copy_gm2l1_pad" # mode;
    let Summary = "Copies from GM to L1 in padding mode " # mode # ".",
        Details = ChannelModes # " Sizes are those of the side that has whole "
                  "blocks. The padding is taken to be the value of "
                  "asc_set_l13d_padding; the vendor's page does not say.",
        Emulation = "copyChannelsWithGaps" in {
      let Arguments = ["dst", "src", !cast<string>(mode), "1", "size / 32"] in
      defm name : WithSync<name, untyped # [CubeByteCount]>;

      let Arguments = !listconcat(["dst", "src", !cast<string>(mode)],
                                  !foreach(p, L1Bursts, p.Name)),
          Constraints = [AlignedTo<["dst"], 32>] # L1BurstRanges in
      def name # _gaps : Intrinsic<name, untyped # L1Bursts>;
    }
  }

  let Summary = "Copies 512-byte fractals from GM to L1.", Types = CubeTypes,
      Emulation = "copyFractals" in
  defm asc_copy_gm2l1_fractals
      : WithSync<"asc_copy_gm2l1", typed # FractalRun<"base_idx">.Params>;

  let Summary = "Copies matrices from GM to L1, from the ND to the NZ layout.",
      Details = "Zeros fill the last block of each row.",
      Types = CubeTypes # ["int16_t"],
      Constraints = [AlignedTo<["dst"], 32>, InRange<["nd_num"], 0, 4095>,
                     InRange<["n_value", "dst_nz_c0_stride", "dst_nz_n_stride"],
                             0, 16384>],
      Emulation = "copyToBlocks",
      Arguments = ["dst", "src",
                   "{n_value, d_value, src_d_value, src_nd_matrix_stride}",
                   "{nd_num, dst_nz_n_stride, dst_nz_c0_stride, "
                   "dst_nz_matrix_stride}"] in
  defm asc_copy_gm2l1_nd2nz_2201 : WithSync<"asc_copy_gm2l1_nd2nz", typed # [
      Param<"uint16_t", "nd_num", "The number of matrices.">,
      Param<"uint16_t", "n_value", "The rows of each.">,
      Param<"uint16_t", "d_value", "The columns of each.">,
      Param<"uint16_t", "src_nd_matrix_stride",
            "The elements from one matrix of `src` to the next.">,
      Param<"uint16_t", "src_d_value",
            "The elements from one row of `src` to the next.">,
      Param<"uint16_t", "dst_nz_c0_stride",
            "The blocks from one block of a row to the next, in `dst`.">,
      Param<"uint16_t", "dst_nz_n_stride",
            "The blocks from one row of `dst` to the next.">,
      Param<"uint16_t", "dst_nz_matrix_stride",
            "The elements from one matrix of `dst` to the next.">]>;
}

let Chips = [Dav3510] in {
  let Summary = "Copies bursts from GM to L1, and may pad or trim each block.",
      Details = "Mode 0 copies blocks as they are. " # !cast<string>(ChannelModes) #
                " asc_set_gm2l1_pad sets the padding.",
      Constraints = [AlignedTo<["dst"], 32>, InRange<["pad_func_mode"], 0, 8>,
                     InRange<["n_burst", "len_burst", "dst_stride"], 0,
                             0x1FFFF>],
      Emulation = "copyChannelsStrided" in
  defm asc_copy_gm2l1_strides : WithSync<"asc_copy_gm2l1", untyped # [
      Param<"uint32_t", "n_burst", "The number of bursts.">,
      Param<"uint32_t", "len_burst",
            "The 32-byte blocks in each burst; 1 in modes 1 to 5.">,
      Param<"uint8_t", "pad_func_mode", "The mode.">,
      Param<"uint64_t", "src_stride",
            "The blocks from the start of one burst of `src` to the next.">,
      Param<"uint32_t", "dst_stride", "The same for `dst`.">]>;

  let Summary = "Copies bursts of any length from GM to L1, and pads each to "
                "whole 32-byte blocks.",
      Details = "The loops of asc_set_gm2l1_loop_size repeat the copy. The "
                "vendor's page has `len_burst` count blocks, but its tensor "
                "API passes bytes to the same instruction, as is done here.",
      Types = CubeTypes # CubeShorts # ["hifloat8_t"],
      Constraints = [AlignedTo<["dst"], 32>,
                     InRange<["n_burst", "len_burst"], 0, 0x1FFFFF>,
                     InRange<["left_padding_count", "right_padding_count"], 0,
                             32>],
      Emulation = "copyPadded",
      Arguments = ["dst", "src", "n_burst", "len_burst", "burst_src_stride",
                   "burst_dst_stride",
                   "{sizeof(*dst), left_padding_count, right_padding_count, "
                   "data_select_bit}"] in
  defm asc_copy_gm2l1_align : WithSync<"asc_copy_gm2l1_align", typed # [
      Param<"uint32_t", "n_burst", "The number of bursts.">,
      Param<"uint32_t", "len_burst", "The bytes in each burst.">,
      Param<"uint8_t", "left_padding_count", "The elements before each.">,
      Param<"uint8_t", "right_padding_count", "The elements after each.">,
      Param<"bool", "data_select_bit",
            "Pads with the value of asc_set_gm2l1_pad, and not with the "
            "burst's first element.">,
      CubeCacheHint,
      Param<"uint64_t", "burst_src_stride",
            "The bytes from the start of one burst of `src` to the next.">,
      Param<"uint32_t", "burst_dst_stride", "The same for `dst`.">]>;

  foreach layout = [["nd", "ND", "row", "false"],
                    ["dn", "DN", "column", "true"]] in {
    defvar name = "asc_copy_gm2l1_" # layout[0] # "2nz";
    let Summary = "Copies matrices from GM to L1, from the " # layout[1] #
                  " to the NZ layout.",
        Details = "asc_set_gm2l1_nz_para sets their number, and the strides of "
                  "`dst`. Zeros fill the last block of each row.",
        Types = CubeTypesOn3510, Emulation = "copyToSetBlocks",
        Arguments = ["dst", "src",
                     "{n_value, d_value, loop1_src_stride, loop4_src_stride, " #
                     layout[3] # ", smallc0_en}"] in
    defm name : WithSync<name, typed # [
        Param<"uint64_t", "loop1_src_stride",
              "The bytes from one " # layout[2] # " of `src` to the next.">,
        CubeCacheHint,
        Param<"uint16_t", "n_value", "The rows of each matrix.">,
        Param<"uint32_t", "d_value", "The columns of each matrix.">,
        Param<"uint64_t", "loop4_src_stride",
              "The bytes from one matrix of `src` to the next.">,
        Param<"bool", "smallc0_en",
              "Packs rows of at most four elements, as four each.">]>;
  }

  let Summary = "Copies a rectangle of fractals from GM to L1.",
      Details = "The stride between the columns of `src` is in a register that "
                "only AscendC::LoadData sets. Without it, any column but the "
                "first is an `uninitialized` report.",
      Types = CubeTypesOn3510 # CubeFloat4s # ["void"],
      Constraints = [AlignedTo<["dst"], 32>,
                     InRange<["dst_stride", "m_step", "k_step"], 0, 4095>],
      Emulation = "loadRectangle",
      Arguments = ["dst", "src",
                   "{m_start_position, k_start_position, m_step, k_step, 0, "
                   "dst_stride}", "decomp_mode"] in
  defm asc_copy_gm2l1_rectangle : WithSync<"asc_copy_gm2l1", typed # [
      Param<"uint32_t", "m_start_position", "The first row of fractals.">,
      Param<"uint32_t", "k_start_position", "The first column of fractals.">,
      Param<"uint16_t", "dst_stride",
            "The fractals from one column of `dst` to the next.">,
      Param<"uint16_t", "m_step", "The rows of fractals.">,
      Param<"uint16_t", "k_step", "The columns of fractals.">,
      Param<"uint8_t", "decomp_mode", "0. Decompression is not emulated.">,
      CubeCacheHint]>;
}

} // OnPipe = PipeMTE2

//===----------------------------------------------------------------------===//
// To L0A and L0B
//===----------------------------------------------------------------------===//

defvar UnfoldDetails =
    "The feature map has a plane for each 32 bytes of channels, and a narrower "
    "one for any that remain. Each place of the filter gives a row, with its "
    "pixels in the first plane, then those in the second. A load to L0B always "
    "transposes. Where the vendor's page is silent: repeats form one matrix, a "
    "stride or a dilation of 0 counts as 1, and zeros fill the last fractals.";

defvar SquareDetails =
    "A square is one fractal of 16-bit elements, two of 8-bit elements or four "
    "of 4-bit elements one below another, or two of 32-bit elements side by "
    "side.";

defvar UnfoldParams = [
    Param<"uint16_t", "k_extension", "The columns to load.">,
    Param<"uint16_t", "m_extension", "The rows to load.">,
    Param<"uint16_t", "k_start_pt", "The first column, which starts a fractal.">,
    Param<"uint16_t", "m_start_pt", "The first row.">,
    Param<"uint8_t", "stride_w", "The pixels that the filter moves right by.">,
    Param<"uint8_t", "stride_h", "The pixels that it moves down by.">,
    Param<"uint8_t", "filter_w", "The filter's width.">,
    Param<"uint8_t", "filter_h", "The filter's height.">,
    Param<"uint8_t", "dilation_filter_w", "The pixels between its columns.">,
    Param<"uint8_t", "dilation_filter_h", "The pixels between its rows.">,
    Param<"bool", "filter_size_w", "Adds 256 to its width.">,
    Param<"bool", "filter_size_h", "Adds 256 to its height.">,
    Param<"bool", "transpose", "Transposes the result.">,
    Param<"bool", "f_matrix_ctrl", "Uses the registers of the right matrix.">,
    Param<"uint16_t", "channel_size", "The channels of the feature map.">];

defvar RectangleParams = [
    Param<"uint16_t", "m_start_position", "The first row of fractals.">,
    Param<"uint16_t", "k_start_position", "The first column of fractals.">,
    Param<"uint8_t", "m_step", "The rows of fractals in `src`.">,
    Param<"uint8_t", "k_step", "The columns of fractals in `src`.">,
    Param<"int16_t", "src_stride",
          "The fractals from one column of `src` to the next.">,
    Param<"uint16_t", "dst_stride", "The same for `dst`.">];

/// The arguments of an emulation that takes two operands and a structure.
class BracedArguments<list<Param> params> {
  list<string> Names = [
      "dst", "src", "{" # !interleave(!foreach(p, params, p.Name), ", ") # "}"];
}

class SquareRun<string unit> {
  list<Param> Params = [
      Param<"uint16_t", "index_id", "The " # unit # " before the first square.">,
      Param<"uint8_t", "repeat", "The number of squares.">,
      Param<"uint16_t", "src_stride",
            "The " # unit # " from the start of one in `src` to the next.">,
      Param<"uint16_t", "dst_gap",
            "The fractals from the end of a square's first to the next square, "
            "in `dst`.">];
}
defvar DstInnerGap = Param<"uint16_t", "dst_frac_gap",
                           "The fractals between those of a square in `dst`.">;

multiclass Level0Loads<string name, Space memory, string label,
                       list<string> unfoldedOn2201> {
  defvar operands = [CubeOut<memory>, CubeIn<L1>];
  defvar aligned = [AlignedTo<["dst"], 512>, AlignedTo<["src"], 32>];
  let OnPipe = PipeMTE1, Constraints = aligned in {
    let Chips = [Dav2201] in {
      let Summary = "Copies fractals from L1 to " # label # ".",
          Types = CubeTypes # ["int4b_t"], Emulation = "copyFractals" in
      defm _fractals
          : WithSync<name, operands # FractalRun<"start_index">.Params>;

      let Summary = "Transposes squares from L1 to " # label # ".",
          Details = SquareDetails, Types = CubeTypes,
          Emulation = "transposeWholeSquares",
          Arguments = ["dst", "src",
                       "{index_id, repeat, src_stride, dst_gap, dst_frac_gap}",
                       "enable_addr_decrement"] in
      defm _trans_2201 : WithSync<name # "_trans", !listconcat(
          operands, SquareRun<"squares">.Params,
          [Param<"bool", "enable_addr_decrement", "Steps backwards in `src`.">,
           DstInnerGap])>;
    }

    let Chips = [Dav3510], Arguments = BracedArguments<RectangleParams>.Names,
        Types = CubeTypesOn3510 # CubeFloat4s # ["int4b_t"] in {
      let Summary = "Copies a rectangle of fractals from L1 to " # label # ".",
          Emulation = "copyRectangle" in
      defm _rectangle : WithSync<name, operands # RectangleParams>;

      let Summary = "Transposes a rectangle of fractals from L1 to " # label #
                    ".",
          Details = "The rectangle consists of whole squares. " # !cast<string>(SquareDetails),
          Emulation = "transposeRectangle" in
      defm _transpose
          : WithSync<name # "_transpose", operands # RectangleParams>;
    }

    let Summary = "Unfolds a feature map in L1 to a matrix in " # label # ".",
        Details = UnfoldDetails, Emulation = "unfold",
        Arguments = BracedArguments<UnfoldParams>.Names,
        Constraints = aligned # [InRange<["stride_w", "stride_h"], 0, 63>] in {
      let Chips = [Dav2201], Types = unfoldedOn2201 in
      defm _unfold_2201 : WithSync<name, operands # UnfoldParams>;
      let Chips = [Dav3510], Types = CubeTypesOn3510 in
      defm _unfold_3510 : WithSync<name, operands # UnfoldParams>;
    }
  }

  let Summary = "Copies the scales of an MX matrix from L1 to their buffer "
                "beside " # label # ".",
      Details = "A fractal of scales has 32 bytes: two for each of 16 rows.",
      Chips = [Dav3510], OnPipe = PipeMTE1, Emulation = "loadScales",
      Constraints = [AlignedTo<["src"], 32>, MultipleOf<["dst"], 32>],
      Arguments = ["Space::Level0" # !substr(label, 2), "dst", "src",
                   "{x_start_pos, y_start_pos, x_step, y_step, src_stride, "
                   "dst_stride}"] in
  defm _mx : WithSync<name # "_mx", [
      Param<"uint64_t", "dst", "The address of the matrix, divided by 16.">,
      CubeIn<L1, "fp8_e8m0_t *">,
      Param<"uint16_t", "x_start_pos", "The first row of fractals.">,
      Param<"uint16_t", "y_start_pos", "The first column of fractals.">,
      Param<"uint8_t", "x_step", "The rows of fractals.">,
      Param<"uint8_t", "y_step", "The columns of fractals.">,
      Param<"uint16_t", "src_stride",
            "The fractals from one row of `src` to the next.">,
      Param<"uint16_t", "dst_stride", "The same for `dst`.">]>;
}

let DeclaredIn = CubeDataMoveHeader, OnCore = CubeCore in {

defvar wide = !listremove(CubeTypes, ["int8_t", "uint8_t"]);
defm asc_copy_l12l0a
    : Level0Loads<"asc_copy_l12l0a", L0A, "L0A", CubeTypes # ["int4b_t"]>;
defm asc_copy_l12l0b : Level0Loads<"asc_copy_l12l0b", L0B, "L0B", wide>;

let Summary = "Copies fractals from GM to L0.", Chips = [Dav2201],
    OnPipe = PipeMTE2, Types = CubeTypes # ["int4b_t"],
    Constraints = [AlignedTo<["dst"], 512>], Emulation = "copyFractals" in {
  defvar rest = [CubeIn<GM>] # FractalRun<"base_idx">.Params;
  defm asc_copy_gm2l0a : WithSync<"asc_copy_gm2l0a", [CubeOut<L0A>] # rest>;
  defm asc_copy_gm2l0b : WithSync<"asc_copy_gm2l0b", [CubeOut<L0B>] # rest>;
}

defvar spacedSquares = SquareRun<"fractals">.Params # [DstInnerGap,
    Param<"uint16_t", "src_frac_gap", "The same for `src`.">];
let Summary = "Transposes squares from L1 to L0B.",
    Details = SquareDetails # " The vendor's page gives a repeat both two and "
              "four fractals of 32-bit elements; it has two here.",
    Chips = [Dav3510], OnPipe = PipeMTE1,
    Types = CubeTypes # CubeFloat8s # CubeFloat4s # ["int4b_t"],
    Constraints = [AlignedTo<["dst"], 512>, AlignedTo<["src"], 32>],
    Emulation = "transposeSquares",
    Arguments = BracedArguments<spacedSquares>.Names in
defm asc_copy_l12l0b_trans_3510 : WithSync<"asc_copy_l12l0b_trans",
    [CubeOut<L0B>, CubeIn<L1>] # spacedSquares>;

let Summary = "Copies fractals of a sparse matrix from L1 to L0B, with the "
              "places of their elements.",
    Chips = [Dav2201], OnPipe = PipeMTE1, Types = ["int8_t"],
    Constraints = [AlignedTo<["dst"], 512>, AlignedTo<["src", "index"], 32>],
    Emulation = "loadSparse" in
defm asc_copy_l12l0b_sparse : WithSync<"asc_copy_l12l0b_sparse", [
    CubeOut<L0B>, CubeIn<L1>,
    In<L1, "index", "Two bits for each element of `src`, the lowest first.">,
    Param<"uint16_t", "start_index", "The first fractal to copy.">,
    Param<"uint8_t", "repeat", "The number of fractals.">]>;

} // DeclaredIn = CubeDataMoveHeader

//===----------------------------------------------------------------------===//
// Fills
//===----------------------------------------------------------------------===//

defvar FilledTypes =
    ["half", "float", "int32_t", "uint32_t"] # CubeShorts # ["bfloat16_t"];

multiclass CubeFill<string name, Space memory, int alignment> {
  defvar dst = Out<memory, "dst", "What to fill.">;
  defvar config = Param<"const asc_fill_value_config &", "config", "Where.">;
  let Details = "The bits of `value` are stored, not its number. An element of "
                "32 bits gets a 16-bit value twice, and one of 16 bits gets "
                "the low half of a 32-bit value.",
      Constraints = [AlignedTo<["dst"], alignment>],
      Emulation = "fillConfigured" in
  foreach type = ["half", "uint32_t", "bfloat16_t"] in
    let Types = !if(!eq(type, "bfloat16_t"), [type], FilledTypes) in
    defm _ # type
        : WithSync<name, [dst, Param<type, "value", "The value.">, config]>;
}

let DeclaredIn = CubeDataMoveHeader, OnCore = CubeCore in {
let Summary = "Fills runs of 32-byte blocks in L1.", OnPipe = PipeMTE2 in
defm asc_fill_l1 : CubeFill<"asc_fill_l1", L1, 32>;

let Summary = "Fills runs of fractals in L0.", Chips = [Dav2201],
    OnPipe = PipeMTE1 in {
  defm asc_fill_l0a : CubeFill<"asc_fill_l0a", L0A, 512>;
  defm asc_fill_l0b : CubeFill<"asc_fill_l0b", L0B, 512>;
}
}

//===----------------------------------------------------------------------===//
// From L1 to anywhere else
//===----------------------------------------------------------------------===//

multiclass BiasLoads<string unit> {
  defvar operands = [Param<"uint64_t", "dst", "The address in BT.">,
                     CubeIn<L1>];
  defvar aligned = [MultipleOf<["dst"], 64>, AlignedTo<["src"], 32>];
  let Summary = "Copies a bias from L1 to BT.", Constraints = aligned in
  defm "" : WithSync<"asc_copy_l12bt", operands # [CubeByteCount]>;

  let Summary = "Copies bursts of a bias from L1 to BT.",
      Constraints = aligned # L1BurstRanges in
  def _gaps : Intrinsic<"asc_copy_l12bt", !listconcat(operands,
      [Param<"uint16_t", "conv_control", "1 converts halves to floats.">],
      L1BurstsOf<"source_gap", "dst_gap", unit>.Params)>;
}

defvar UnitsDiffer =
    " The vendor's page counts 32-byte blocks, but its tensor API and its "
    "examples pass these units to the same instruction.";

let DeclaredIn = CubeDataMoveHeader, OnCore = CubeCore in {

let OnPipe = PipeMTE1, Emulation = "loadBias" in {
  let Chips = [Dav2201], Types = ["void"],
      Details = "A burst's length is that in `src`." # !cast<string>(UnitsDiffer) in
  defm asc_copy_l12bt_2201 : BiasLoads<"64-byte units">;

  let Chips = [Dav3510],
      Types = ["void", "half", "bfloat16_t", "float", "int32_t"],
      Details = "A burst's length is that in `src`, and each element takes "
                "four bytes of BT. bfloat16_t is always converted to float." in
  defm asc_copy_l12bt_3510 : BiasLoads<"32-byte blocks">;
}

defvar toFixpipe = [CubeOut<FB, "void *">, CubeIn<L1, "void *">];
defvar fixpipeAligned = [AlignedTo<["dst"], 64>, AlignedTo<["src"], 32>];
let OnPipe = PipeFix,
    Summary = "Copies quantisation parameters from L1 to FB." in {
  let Constraints = fixpipeAligned, Emulation = "copyBlocks",
      Extents = [Bytes<["dst", "src"], "size">] in
  defm asc_copy_l12fb : WithSync<"asc_copy_l12fb", toFixpipe # [CubeByteCount]>;

  let Constraints = fixpipeAligned # L1BurstRanges,
      Emulation = "loadFixpipeParameters" in {
    let Chips = [Dav2201],
        Details = "The vendor's page names MTE1 as the pipe, and its other "
                  "pages FIX." # !cast<string>(UnitsDiffer) in
    def asc_copy_l12fb_2201 : Intrinsic<"asc_copy_l12fb", toFixpipe #
        L1BurstsOf<"src_gap_size", "dst_gap_size", "128-byte units">.Params>;

    let Chips = [Dav3510] in
    def asc_copy_l12fb_3510 : Intrinsic<"asc_copy_l12fb", toFixpipe #
        L1BurstsOf<"src_gap_size", "dst_gap_size", "64-byte units">.Params>;
  }
}

let Chips = [Dav2201] in {
  let Summary = "Copies bursts from L1 to GM.",
      Details = "The vendor's page for this function names MTE1 as its pipe. "
                "Its other pages put copies from L1 to GM on MTE3, as is done "
                "here.",
      OnPipe = PipeMTE3, Constraints = [AlignedTo<["src"], 32>] # L1BurstRanges,
      Extents = L1BurstExtents, Emulation = "copyBlocksWithGaps" in
  defm asc_copy_l12gm : WithSync<"asc_copy_l12gm",
      [CubeOut<GM, "void *">, CubeIn<L1, "void *">] # L1Bursts>;

  let Summary = "Copies bursts from L1 to L0C.",
      Details = "A burst's length is that in `src`. Floats are narrowed to the "
                "nearest even. The vendor's page gives the gaps no unit; they "
                "count blocks here, as in its sample.",
      OnPipe = PipeMTE1, Emulation = "loadAccumulator",
      Constraints = [AlignedTo<["dst"], 64>, AlignedTo<["src"], 32>] #
                    L1BurstRanges in {
    let Types = !listremove(CubeTypes, ["int8_t", "uint8_t"]) in
    defm asc_copy_l12l0c
        : WithSync<"asc_copy_l12l0c", [CubeOut<L0C>, CubeIn<L1>] # L1Bursts>;

    let Types = ["half", "bfloat16_t"] in
    defm asc_copy_l12l0c_narrowing : WithSync<"asc_copy_l12l0c",
        [CubeOut<L0C>, CubeIn<L1, "float *">] # L1Bursts>;
  }
}

let Summary = "Copies bursts from L1 to the UB of one vector core.",
    Details = "The kernel must be `__mix__`.", Chips = [Dav3510],
    OnPipe = PipeMTE1, Constraints = [AlignedTo<["dst_addr", "src_addr"], 32>],
    Emulation = "copyToVectorCore" in
defm asc_copy_l12ub : WithSync<"asc_copy_l12ub", [
    CubeOut<UB, "void *", "dst_addr">, CubeIn<L1, "void *", "src_addr">,
    Param<"bool", "sub_blockid", "The vector core.">] # L1Bursts>;

} // DeclaredIn = CubeDataMoveHeader

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

/// What both spellings of the image load share.
defvar ImageLoadDetails =
    "The result is stored row by row, with the channels of a pixel together. "
    "AscendC::SetAippFunctions must have been called on this core, with "
    "AippParams of the type of `dst`. The crop must start at an even column; "
    "for YUV420SP, its first row and the image's width in pixels must be even "
    "too. Padding mode 0 cannot pad above or below, and modes 2 and 3 cannot "
    "pad by more than the crop's size. A crop that passes the image's right "
    "edge continues in the next row.";

let DeclaredIn = CubeDataMoveHeader, Chips = [Dav2201], OnCore = CubeCore in
let Summary = "Crops, converts and pads an image from GM into L1.",
    Details = ImageLoadDetails # " The vendor's page calls the three sizes "
              "numbers of pixels, but their ranges and AscendC::"
              "LoadImageToLocal show that each is one less.",
    OnPipe = PipeMTE2, Types = ["int8_t", "half"],
    Constraints = [
        AlignedTo<["dst"], 32>,
        InRange<["hor_size", "ver_size", "src_hor_size"], 1, 4094>,
        InRange<["hor_start_pos", "ver_start_pos"], 0, 4095>,
        InRange<["top_pad_size", "bot_pad_size", "left_pad_size",
                 "right_pad_size"], 0, 32>],
    Emulation = "loadImage" in
defm asc_load_image_to_cbuf : WithSync<"asc_load_image_to_cbuf", [
    Out<L1, "dst", "Where the result goes.">,
    Param<"uint16_t", "hor_size", "The width of the crop, less 1.">,
    Param<"uint16_t", "ver_size", "The height of the crop, less 1.">,
    Param<"uint16_t", "hor_start_pos", "The first column of the crop.">,
    Param<"uint16_t", "ver_start_pos", "The first row of the crop.">,
    Param<"uint16_t", "src_hor_size", "The width of the image, less 1.">,
    Param<"uint8_t", "top_pad_size", "The rows of padding above.">,
    Param<"uint8_t", "bot_pad_size", "The rows of padding below.">,
    Param<"uint16_t", "left_pad_size", "The columns of padding to the left.">,
    Param<"uint16_t", "right_pad_size", "The columns of padding to the right.">]>;
