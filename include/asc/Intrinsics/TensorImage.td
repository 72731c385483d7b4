//===- TensorImage.td - Image loads of the tensor API ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorImageHeader
    : Header<"basic_api/kernel_operator_image_intf.h", "Image preprocessing",
             ["asc/emu/Image.h", "basic_api/kernel_tensor.h"]>;

/// dav-3510 has no image unit, and its software differs in the results.
multiclass ImageFunction<string name, list<Param> params, string emulation> {
  let Chips = [Dav2201], Emulation = emulation in
  def "" : Intrinsic<name, params>;

  let Chips = [Dav3510],
      NotEmulated = "images are preprocessed only for dav-2201" in
  def On3510 : Intrinsic<name, params>;
}

let DeclaredIn = TensorImageHeader, Namespace = "AscendC" in {

let Summary = "Sets the image that this core's image loads read, and how they "
              "process it.",
    Details = "Channels are swapped first, then the colour space is converted, "
              "then the type. YUV420SP needs both planes, each 2-byte aligned; "
              "XRGB8888 must be 4-byte aligned. `cscBiasIn` is subtracted from "
              "a YUV source and `cscBiasOut` is added to a YUV result, as in "
              "the vendor's software for dav-3510; its page has them the other "
              "way round. Where the page is silent: a converted colour is "
              "rounded to nearest, ties upward, and limited to [0, 255]; "
              "YUV400 has U = V = 0 if converted and one channel if not; "
              "conversion to half rounds after each step; and constant padding "
              "sets four channels, which are not converted.",
    TemplateParams = ["typename T", "typename U"], Types = ["uint8_t"],
    Constraints = [OneOf<["format"], [0, 1, 4, 9]>,
                   InRange<["config.paddingParams.paddingMode"], 0, 3>,
                   InRange<["config.cPaddingParams.cPaddingMode"], 0, 1>] in {
  defvar pixels = GlobalIn<"src0", "The image, or its plane of Y.">;
  defvar chroma = GlobalIn<"src1", "The plane of U and V, for YUV420SP.">;
  defvar settings = [
      Param<"AippInputFormat", "format", "How the pixels are stored.">,
      Param<"AippParams<U>", "config", "What a load does to them.">];

  defm SetAippFunctions
      : ImageFunction<"SetAippFunctions", [pixels] # settings, "configureImage">;
  defm SetAippFunctionsPlanar
      : ImageFunction<"SetAippFunctions", [pixels, chroma] # settings,
                      "configureImage">;
}

let Summary = "Crops, converts and pads an image from GM into L1.",
    Details = ImageLoadDetails, OnPipe = PipeMTE2, OnCore = CubeCore,
    TemplateParams = ["typename T"], Types = ["int8_t", "half"],
    Constraints = [
        AlignedTo<["dst"], 32>,
        InRange<["loadDataParams.horizSize", "loadDataParams.vertSize",
                 "loadDataParams.srcHorizSize"], 2, 4095>,
        InRange<["loadDataParams.horizStartPos", "loadDataParams.vertStartPos"],
                0, 4095>,
        MultipleOf<["loadDataParams.horizStartPos"], 2>,
        InRange<["loadDataParams.topPadSize", "loadDataParams.botPadSize",
                 "loadDataParams.leftPadSize", "loadDataParams.rightPadSize"],
                0, 32>] in
defm LoadImageToLocal : ImageFunction<"LoadImageToLocal", [
    LocalOut<"dst", "Where the result goes, in L1.">,
    Param<"const LoadImageToLocalParams &", "loadDataParams",
          "The crop and its padding.">], "loadImage">;

} // DeclaredIn = TensorImageHeader
