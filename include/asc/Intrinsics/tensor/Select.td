//===- Select.td - Comparing and choosing in tensors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def TensorSelectHeader
    : Header<"basic_api/kernel_operator_vec_cmpsel_intf.h",
             "Comparing and choosing in tensors",
             ["asc/emu/forms/tensor/Select.h"]>;

defvar ComparedBits = TensorTarget<"dst",
    "A bit for each element, from the low end of each byte.", "U">;
defvar CompareMode = Param<"CMPMODE", "cmpMode", "The relation to test.">;
defvar SelectedBits = TensorSource<"selMask",
    "A bit for each element, from the low end of each byte.", "U">;
defvar SelectMode = Param<"SELMODE", "selMode", "Which bits apply.">;
defvar BitFormTypes = ["typename T", "typename U"];
defvar BitFormTypesMasked = BitFormTypes # ["bool isSetMask = true"];

/// Pairs each of `types` with each type that a tensor of bits may have. The
/// library of dav-2201 only takes that tensor's address, so any type works.
class WithBits<Chip chip, list<string> types, list<string> words> {
  list<string> Types = !if(!eq(chip, Dav2201), types,
      !listflatten(!foreach(t, types, !foreach(w, words, t # "/" # w))));
}
defvar SelectionWords = ["uint8_t", "uint16_t", "uint32_t", "uint64_t"];

/// The forms of a comparison or a choice, for one chip. The operands in \p whole
/// have an element for each one that is counted, and \p packed has a bit.
multiclass TensorBitForms<string name, Chip chip, list<string> types,
                          list<Param> operands, list<Param> strides,
                          list<string> countTemplate, string countEmulation,
                          list<string> maskTemplate, string maskEmulation,
                          list<string> whole, string packed,
                          Constraint mode, list<string> words> {
  let Chips = [chip], Constraints = [AlignedTo<whole # [packed], 32>, mode] in {
    def "" : Intrinsic<name, operands # [TensorUnsignedCount]> {
      let Types = WithBits<chip, types, words>.Types;
      let TemplateParams = countTemplate;
      let Extents = [Elements<whole, "count">];
      let Emulation = countEmulation;
    }

    let TemplateParams = maskTemplate, Emulation = maskEmulation,
        Types = WithBits<chip, !listremove(types, CountOnlyTypes), words>.Types in
    defm "" : MaskForms<name, operands, [TensorRepeats] # strides>;
  }
}

defvar KnownRelation = InRange<["cmpMode"], 0, 5>;
defvar WithScalarMode = OneOf<["selMode"], [1]>;

multiclass TensorComparisons<Chip chip, list<string> types> {
  defvar withNaN = !if(!eq(chip, Dav2201), NoRelationWithNaN,
                       "Only `NE` holds for a NaN.");
  let Summary = "Compares element by element.", Details = withNaN in
  defm "" : TensorBitForms<"Compare", chip, types,
      [ComparedBits, TensorLeft<>, TensorRight<>, CompareMode], BinaryStrides,
      BitFormTypes, "tensorCompare<T>", BitFormTypesMasked, "tensorCompare<T, isSetMask>",
      ["src0", "src1"], "dst", KnownRelation, TensorBytes>;

  foreach name = ["Compares", "CompareScalar"] in
  let Summary = "Compares each element with a scalar.", Details = withNaN in
  defm name : TensorBitForms<name, chip, types,
      [ComparedBits, TensorLeft<>,
       Param<"T", "src1Scalar", "The right operand.">, CompareMode],
      UnaryStrides, BitFormTypes, "tensorCompare<T>", BitFormTypesMasked,
      "tensorCompare<T, isSetMask>", ["src0"], "dst", KnownRelation,
      ["uint8_t"]>;
}

multiclass TensorRelations<Chip chip, list<string> types> {
  foreach pair = [["<", "LT"], [">", "GT"], ["==", "EQ"], ["<=", "LE"],
                  [">=", "GE"], ["!=", "NE"]] in
  let Summary = "Once assigned to a tensor of bytes, does `Compare` on all of "
                "`src0`." in
  def pair[1] : TensorOperator<pair[0], chip, types,
      "::asc::emu::TensorRelation<::AscendC::CMPMODE::" # pair[1] # ", T>">;
}

multiclass TensorSelections<Chip chip, list<string> types> {
  defvar start = [TensorDst, SelectedBits, TensorLeft<>];
  let Details = "`isSetMask` has no effect." # !if(!eq(chip, Dav2201),
          " It overwrites the core's compare mask, and except with "
          "`VSEL_CMPMASK_SPR` up to 128 bytes at the start of UB's last 8 KiB.", ""),
      Overlap = SameOrDisjoint in {
    defm "" : TensorBitForms<"Select", chip, types,
        start # [TensorRight<>, SelectMode], BinaryStrides, BitFormTypes,
        "tensorSelect<T>", BitFormTypesMasked, "tensorSelect<T>",
        ["dst", "src0", "src1"], "selMask", OneOf<["selMode"], [0, 2]>,
        SelectionWords>;

    defm Scalar : TensorBitForms<"Select", chip, types,
        start # [Param<"T", "src1", "The scalar.">, SelectMode], BinaryStrides,
        BitFormTypes, "tensorSelectScalar<T>", BitFormTypesMasked,
        "tensorSelectScalar<T>", ["dst", "src0"], "selMask",
        WithScalarMode, SelectionWords>;
  }

  let Chips = [chip], Types = !listremove(types, CountOnlyTypes),
      Overlap = SameOrDisjoint in {
    def ByMask : Intrinsic<"Select", [TensorDst, TensorLeft<>, TensorRight<>,
                                      TensorRepeats] # BinaryStrides> {
      let Details = "The core's mask selects the elements. The core's compare "
                    "mask holds the bits, or with `VSEL_TENSOR_TENSOR_MODE` "
                    "starts with their 32-bit address.";
      let TemplateParams = ["typename T", "SELMODE selMode"];
      let Constraints = [AlignedTo<["dst", "src0", "src1"], 32>,
                         OneOf<["selMode"], [0, 2]>];
      let Emulation = "tensorSelectByMask<T, selMode>";
    }

    def OrMask : Intrinsic<"Select", start # [TensorRepeats] # BinaryStrides> {
      let Details = "The core's mask selects the elements. `src1` is the scalar "
                    "that the core's compare mask starts with.";
      let TemplateParams = BitFormTypes;
      let Constraints = [AlignedTo<["dst", "selMask", "src0"], 32>];
      let Emulation = "tensorSelectOrMask<T>";
    }
  }
}

/// \p patterned pairs each type of element with the types of its pattern.
multiclass TensorCompression<Chip chip, list<string> types,
                             list<string> patterned> {
  defvar start = [LocalOut<"dst", "The elements that are kept.">,
                  LocalIn<"src0", "The elements.">];
  defvar rest = [
      Param<"bool", "reduceMode", "Whether `mask` applies.">,
      Param<"uint32_t", "mask", "The elements of each repeat, in any number of blocks.">,
      Param<"const GatherMaskParams &", "gatherMaskParams", "The repeats.">,
      Result<"uint64_t", "rsvdCnt", "The number of elements that are kept.">];
  defvar mode = ["GatherMaskMode mode = defaultGatherMaskMode"];

  let Chips = [chip], Types = types in {
    def "" : Intrinsic<"GatherMask", start
        # [TensorSource<"src1Pattern", "A bit for each element.", "U">] # rest> {
      let TemplateParams = BitFormTypes # mode;
      let Types = patterned;
      let Constraints = [AlignedTo<["dst", "src0", "src1Pattern"], 32>];
    }

    def Fixed : Intrinsic<"GatherMask", start # [Param<"uint8_t", "src1Pattern",
        "1 and 2 keep that one of every two elements, 3 to 6 the first to fourth "
        "of every four, and 7 all.">] # rest> {
      let TemplateParams = ["typename T"] # mode;
      let Constraints = [AlignedTo<["dst", "src0"], 32>,
                         InRange<["src1Pattern"], 1, 7>];
    }
  }
}

let DeclaredIn = TensorSelectHeader, Namespace = "AscendC",
    OnCore = VectorCore in {

defvar comparableOn2201 = TensorFloats # ["int32_t"];
defvar comparable = TensorMedium # TensorBytes # TensorLongs # ["double"];
defvar selectable = TensorMedium # TensorBytes # TensorLongs # TensorComplex;
defvar reserved = "typename Reserved = BinaryDefaultType";

defm TensorRelation_2201 : TensorRelations<Dav2201, comparableOn2201>;
defm TensorRelation_3510 : TensorRelations<Dav3510, comparable>;

let OnPipe = PipeV in {

defvar wholeRepeats = "On a chip without vector registers, a count must fill whole "
                      "repeats. The bits of each repeat follow those of the last, "
                      "whatever `dst`'s strides are. ";

let Details = wholeRepeats # "The mask is ignored, and integers take only "
              "`CMPMODE::EQ`." in
defm Compare_2201 : TensorComparisons<Dav2201, comparableOn2201>;

let Details = wholeRepeats # "Elements that the mask skips yield 0." in
defm Compare_3510 : TensorComparisons<Dav3510, comparable>;

foreach name = ["Compares", "CompareScalar"] in
foreach place = ScalarPlacements in {
  defvar template = [reserved, "typename Unused = BinaryDefaultType",
                     "bool isSetMask = true", ScalarConfig] # BitFormTypes
                    # place.Template;
  defvar emulation =
      "tensorCompareEitherScalar<T, isSetMask, config.scalarTensorIndex>";
  let Summary = "Compares each element with a scalar.",
      Details = EitherScalar # " " # wholeRepeats in
  defm name # place.Name : TensorBitForms<name, Dav3510, comparable,
      [ComparedBits] # place.Sources # [CompareMode], UnaryStrides, template,
      emulation, template, emulation, place.Whole, "dst", KnownRelation,
      ["uint8_t"]>;
}

let Summary = "Compares one repeat, into the core's compare mask.",
    Details = "An element that the mask skips keeps its bit on dav-2201, and "
              "yields 0 on dav-3510.",
    TemplateParams = MaskedTemplate, Types = TensorFloats,
    Constraints = [AlignedTo<["src0", "src1"], 32>, KnownRelation],
    Emulation = "tensorCompareToMask<isSetMask>" in
defm CompareToMask : MaskForms<"Compare",
    [TensorLeft<>, TensorRight<>, CompareMode], BinaryStrides>;

let TemplateParams = ["typename T"] in {
  def SetCmpMask : Intrinsic<"SetCmpMask", [LocalIn<"src", "16 bytes.">]> {
    let Summary = "Loads the core's compare mask.";
    let Constraints = [AlignedTo<["src"], 16>];
    let Emulation = "loadCompareMask";
  }

  def GetCmpMask : Intrinsic<"GetCmpMask", [LocalOut<"dst", "16 bytes.">]> {
    let Summary = "Stores the core's compare mask.";
    let Constraints = [AlignedTo<["dst"], 16>];
    let Emulation = "storeCompareMask";
  }
}

let Summary = "Takes an element from `src0` where its bit is set, and else from "
              "`src1`." in {
  defm Select_2201 : TensorSelections<Dav2201, TensorFloats>;
  defm Select_3510 : TensorSelections<Dav3510, selectable>;

  // Two tensors are taken for two vectors unless `config` is given.
  foreach place = ScalarPlacements in {
    defvar start = [reserved, "typename U"];
    defvar end = [!if(!empty(place.Whole), "const BinaryConfig &config",
                      ScalarConfig), "typename T"] # place.Template;
    let Details = EitherScalar, Overlap = SameOrDisjoint in
    defm Select # place.Name : TensorBitForms<"Select", Dav3510, selectable,
        [TensorDst, SelectedBits] # place.Sources # [SelectMode], BinaryStrides,
        start # end, "tensorSelectScalar<T, config.scalarTensorIndex>",
        start # ["bool isSetMask = true"] # end,
        "tensorSelectScalar<T, config.scalarTensorIndex>",
        ["dst"] # place.Whole, "selMask", WithScalarMode, SelectionWords>;
  }
}

let Summary = "Packs together the elements that a pattern keeps. The rest of "
              "`dst` is kept.",
    Details = "It leaves the core's mask in normal mode. On dav-2201 its bits are "
              "then those of `mask`, so usually none is set.",
    Emulation = "tensorCompress" in {
  defm GatherMask_2201 : TensorCompression<Dav2201, TensorMedium,
      CastsTo<TensorMedium, ["uint16_t", "uint32_t"]>.Pairs>;
  defm GatherMask_3510 : TensorCompression<Dav3510, TensorMedium # TensorBytes,
      CastsTo<TensorBytes, ["uint8_t"]>.Pairs
      # CastsTo<TensorShorts # ["half", "bfloat16_t"], ["uint16_t"]>.Pairs
      # CastsTo<TensorWords # ["float"], ["uint32_t"]>.Pairs>;
}

} // OnPipe = PipeV
} // DeclaredIn = TensorSelectHeader
