//===- CubeDataMove.td - Copies to and from L1 ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def CubeDataMoveHeader
    : Header<"c_api/cube_datamove/cube_datamove.h", "Copies to and from L1",
             ["asc/emu/Fractals.h", "asc/emu/Image.h"]>;

defvar L1Bursts = [
    Param<"uint16_t", "n_burst", "The number of bursts.">,
    Param<"uint16_t", "len_burst", "The 32-byte blocks in each burst.">,
    Param<"uint16_t", "src_gap", "The blocks skipped after a burst of `src`.">,
    Param<"uint16_t", "dst_gap", "The blocks skipped after a burst of `dst`.">];
defvar L1BurstRanges = [InRange<["n_burst"], 1, 4095>,
                        InRange<["len_burst"], 1, 65535>];

/// What both spellings of the image load share.
defvar ImageLoadDetails =
    "The result is stored row by row, with the channels of a pixel together. "
    "AscendC::SetAippFunctions must have been called on this core, with "
    "AippParams of the type of `dst`. The crop must start at an even column; "
    "for YUV420SP, its first row and the image's width in pixels must be even "
    "too. Padding mode 0 cannot pad above or below, and modes 2 and 3 cannot "
    "pad by more than the crop's size. A crop that passes the image's right "
    "edge continues in the next row.";

let DeclaredIn = CubeDataMoveHeader, Chips = [Dav2201], OnCore = CubeCore in {

let OnPipe = PipeMTE2 in {
  defvar operands = [Out<L1, "dst", "Where the data goes.", "void *">,
                     In<GM, "src", "Where the data is.", "void *">];

  let Summary = "Copies from GM to L1.", Emulation = "copyBlocks",
      Constraints = [AlignedTo<["dst"], 32>, MultipleOf<["size"], 32>] in
  defm asc_copy_gm2l1 : WithSync<"asc_copy_gm2l1", operands # [
      Param<"uint32_t", "size", "The number of bytes.">]>;

  def asc_copy_gm2l1_gaps : Intrinsic<"asc_copy_gm2l1", operands # L1Bursts> {
    let Summary = "Copies bursts from GM to L1.";
    let Details = "Cast the pointers to `void *`: most others select the "
                  "overload that copies fractals.";
    let Constraints = [AlignedTo<["dst"], 32>] # L1BurstRanges;
    let Emulation = "copyBlocksWithGaps";
  }

  let Summary = "Copies 512-byte fractals from GM to L1.",
      Types = ["int8_t", "uint8_t", "half", "bfloat16_t", "int32_t", "uint32_t",
               "float"],
      Constraints = [AlignedTo<["dst"], 32>], Emulation = "copyFractals" in
  defm asc_copy_gm2l1_fractals : WithSync<"asc_copy_gm2l1", [
      Out<L1, "dst", "Where the data goes.">,
      In<GM, "src", "Where fractal 0 is.">,
      Param<"uint16_t", "base_idx", "The first fractal to copy.">,
      Param<"uint8_t", "repeat", "The number of fractals.">,
      Param<"uint16_t", "src_stride",
            "The fractals from the start of one in `src` to the next.">,
      Param<"uint16_t", "dst_gap", "The fractals skipped after one in `dst`.">]>;
}

let Summary = "Copies bursts from L1 to GM.",
    Details = "The vendor's page for this function names MTE1 as its pipe. Its "
              "other pages put copies from L1 to GM on MTE3, as is done here.",
    OnPipe = PipeMTE3, Constraints = [AlignedTo<["src"], 32>] # L1BurstRanges,
    Emulation = "copyBlocksWithGaps" in
defm asc_copy_l12gm : WithSync<"asc_copy_l12gm", [
    Out<GM, "dst", "Where the data goes.", "void *">,
    In<L1, "src", "Where the data is.", "void *">] # L1Bursts>;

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

} // DeclaredIn = CubeDataMoveHeader
