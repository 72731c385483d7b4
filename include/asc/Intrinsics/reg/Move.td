//===- Move.td - AscendC::Reg's loads and stores --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def RegMoveHeader : RegHeader<"datacopy", "loads and stores", "Move">;
def RegAddressHeader : RegHeader<"addrreg", "address registers", "Move">;
def RegBarrierHeader : RegHeader<"membar", "barriers", "Move">;

foreach loops = 1...4 in
let DeclaredIn = RegAddressHeader, Returns = "AddrReg",
    Summary = "Makes the offset that is the sum of each index times its stride.",
    Details = "The chip ignores the indices and counts the iterations of the "
              "loops around the call, so they must be those loops' variables." in
defm Reg # loops : RegFunction<["CreateAddrReg"], ["typename T"],
    !listflatten(!foreach(i, !range(loops), [
        Param<"uint16_t", "index" # i, "The variable of one loop.">,
        Param<"uint32_t", "stride" # i, "The elements that it steps by.">])),
    "offsetOfIndices<sizeof(T)>">;

let DeclaredIn = RegBarrierHeader,
    Summary = "Orders accesses to UB within a vector function.",
    Details = asc_mem_bar.Details in
defm Reg : RegFunction<["LocalMemBar"], ["MemType src", "MemType dst"], [],
                       "memoryBarrier<src, dst>">;

defvar RegPost = "PostLiteral postMode";
defvar RegPostByDefault = RegPost # " = PostLiteral::POST_MODE_UPDATE";
defvar RegLoopOffset = Param<"AddrReg", "offset", "The offset of this iteration.">;
defvar RegStep = Param<"int32_t", "postUpdateStride",
    "The elements to add to the pointer afterwards, or without "
    "`POST_MODE_UPDATE` to the address beforehand.">;
defvar RegMaskStep = Param<"int32_t", "offset",
    "The bytes to add to the pointer afterwards, or without `POST_MODE_UPDATE` "
    "to the address beforehand.">;
defvar RegStored = RegMask<StoredElementsDoc>;

class RegFrom<string type = "T *", string name = "srcAddr"> : LoadedFrom<type, name>;
class RegTo<string type = "T *", string name = "dstAddr"> : StoredTo<name, type>;
class RegCursor<string pointer> {
  string Argument = "bool(postMode) ? &" # pointer # " : nullptr";
}
class RegStepped<string pointer, string step> {
  string Argument =
      "Displacement(" # step # ", " # RegCursor<pointer>.Argument # ")";
}

/// The three ways to address an aligned load. `postMode` goes after the first
/// template parameter.
multiclass RegLoads<list<string> template, list<Param> dst, string emulation,
                    list<string> results, Param step = RegStep> {
  defvar names = ["LoadAlign", "DataCopy"];
  defvar arguments = results # ["srcAddr"];
  let Extents = [Leading<["srcAddr"]>] in
  defm "" : RegFunction<names, template, dst # [RegFrom<>], emulation, arguments>;
  defm Loop : RegFunction<names, template, dst # [RegFrom<>, RegLoopOffset],
                          emulation, arguments # ["offset"]>;
  defm Post : RegFunction<names, [!head(template), RegPost] # !tail(template),
      dst # [RegFrom<"T *&">, step], emulation,
      arguments # [RegStepped<"srcAddr", step.Name>.Argument]>;
}

/// Like RegLoads. Without \p steps there is no form with `postMode`.
multiclass RegStores<list<string> template, list<Param> src, list<Param> mask,
                     string emulation, list<string> values, list<Param> steps> {
  defvar names = ["StoreAlign", "DataCopy"];
  defvar arguments = ["dstAddr"] # values;
  defm "" : RegFunction<names, template, [RegTo<>] # src # mask, emulation,
                        arguments>;
  defm Loop : RegFunction<names, template, [RegTo<>] # src # [RegLoopOffset] # mask,
                          emulation, arguments # ["offset"]>;
  foreach i = !range(steps) in
  defm Post : RegFunction<names, [!head(template), RegPost] # !tail(template),
      [RegTo<"T *&">] # src # steps # mask, emulation,
      arguments # [RegStepped<"dstAddr", steps[i].Name>.Argument]>;
}

let DeclaredIn = RegMoveHeader, OnCore = VectorCore in {

//===----------------------------------------------------------------------===//
// Aligned moves
//===----------------------------------------------------------------------===//

defvar aligned = "The address is aligned to 32 bytes, or to the bytes that "
                 "`dist` moves if they are fewer.";
defvar maskTemplate = ["typename T", "MaskDist dist = MaskDist::DIST_NORM"];

let Summary = "Loads a RegTensor from UB, spread as `dist` says.",
    Details = aligned # " " # !cast<string>(OverreadDetails),
    Constraints = [OneOf<["dist"], [0, 1, 2, 3, 6, 7, 8, 9, 13, 14, 15, 16, 17,
                                    18, 20]>] in
defm RegLoad : RegLoads<[RegT, "LoadDist dist = LoadDist::DIST_NORM", "typename U"],
                        [RegDst<>], "regLoad<dist>", ["dstReg"]>;

let Summary = "Loads 512 aligned bytes, and parts their elements into those of "
              "even and those of odd index. `dist` is a `DIST_DINTLV`.",
    Constraints = [OneOf<["dist"], [11, 12, 19]>] in
defm RegLoadTwo : RegLoads<[RegT, "LoadDist dist", "typename U"],
    [RegDst<"U", "dstReg0">, RegDst<"U", "dstReg1">],
    "loadDeinterleaved<WidthOf<dist>, sizeof(T)>",
    ["dstReg0.reg[0]", "dstReg1.reg[0]"]>;

let Summary = "Loads a mask from UB, spread as `dist` says.", Details = aligned in
defm RegLoadMask : RegLoads<maskTemplate, [RegDst<"MaskReg", "mask">],
                            "regLoadMask<dist>", ["mask"], RegMaskStep>;

let Summary = "Stores the bytes of a RegTensor that `dist` says.",
    Details = aligned,
    Constraints = [OneOf<["dist"], !range(8) # [10, 12, 16]>] in
defm RegStore : RegStores<
    [RegT, "StoreDist dist = StoreDist::DIST_NORM", "typename U"], [RegSrc<>],
    [RegStored], "regStore<dist>", ["srcReg", "mask"], [RegStep]>;

let Summary = "Stores the elements of two registers in turn, to 512 aligned "
              "bytes. `dist` is a `DIST_INTLV`.",
    Constraints = [OneOf<["dist"], [8, 9, 11]>] in
defm RegStoreTwo : RegStores<[RegT, "StoreDist dist", "typename U"],
    RegSources<>.Both, [RegMask<"Ignored.">],
    "storeInterleaved<WidthOf<dist>, sizeof(T)>",
    ["srcReg0.reg[0]", "srcReg1.reg[0]"], []>;

let Summary = "Stores a mask, or with `DIST_PACK` every other bit of it.",
    Details = aligned, Constraints = [InRange<["dist"], 0, 1>] in
defm RegStoreMask : RegStores<maskTemplate, [RegSrc<"MaskReg", "mask">], [],
                              "regStoreMask<dist>", ["mask"], [RegMaskStep]>;

defvar blockTemplate = [RegT, "DataCopyMode dataMode", "typename U"];
defvar blockPostTemplate = [RegT, "DataCopyMode dataMode", RegPost, "typename U"];
defvar stride = Param<"uint32_t", "dataBlockStride", BlockStrideDoc>;
defvar strides = [stride, Param<"uint32_t", "repeatStride",
    "The blocks to add to the pointer afterwards, or without "
    "`POST_MODE_UPDATE` to the address beforehand.">];

let Summary = "Loads a register from eight evenly spaced blocks of UB.",
    Constraints = [AlignedTo<["srcAddr"], 32>] in {
  defvar arguments = ["dstReg.reg[0]", "srcAddr", "dataBlockStride", "mask"];
  defvar mask = RegMask<LoadedBlocksDoc>;
  defm RegLoadBlocks : RegFunction<["LoadAlign", "DataCopy"], blockTemplate,
      [RegDst<>, RegFrom<>, stride, mask], "loadStrided<sizeof(T)>", arguments>;
  defm RegLoadBlocksPost : RegFunction<["LoadAlign", "DataCopy"], blockPostTemplate,
      [RegDst<>, RegFrom<"T *&">] # strides # [mask], "loadStrided<sizeof(T)>",
      arguments # [RegStepped<"srcAddr", "repeatStride">.Argument]>;
}

let Summary = "Stores a register to eight evenly spaced blocks of UB.",
    Constraints = [AlignedTo<["dstAddr"], 32>] in {
  defvar arguments = ["dstAddr", "srcReg.reg[0]", "dataBlockStride", "mask"];
  defm RegStoreBlocks : RegFunction<["StoreAlign", "DataCopy"], blockTemplate,
      [RegTo<>, RegSrc<>, stride, RegStored], "storeStrided<sizeof(T)>", arguments>;
  defm RegStoreBlocksPost : RegFunction<["StoreAlign", "DataCopy"],
      blockPostTemplate, [RegTo<"T *&">, RegSrc<>] # strides # [RegStored],
      "storeStrided<sizeof(T)>",
      arguments # [RegStepped<"dstAddr", "repeatStride">.Argument]>;
}

//===----------------------------------------------------------------------===//
// Unaligned moves
//===----------------------------------------------------------------------===//

defvar postTemplate = [RegT, RegPostByDefault, "typename U"];
defvar loading = Param<"UnalignRegForLoad &", "ureg", "The unaligned register.">;
defvar storing = Param<"UnalignRegForStore &", "ureg", "The unaligned register.">;
defvar areg = Param<"AddrReg &", "areg", "The offset of this iteration.">;

let Summary = "Loads a register from any element of UB.",
    Details = OverreadDetails in
defm Reg : RegFunction<["Load"], RegPlain, [RegDst<>, RegFrom<>],
                       "loadAnywhere<sizeof(T)>", ["dstReg.reg[0]", "srcAddr"]>;

let Summary = "Stores a register, or its start, at any element of UB." in {
  defm Reg
      : RegFunction<["Store"], RegPlain, [RegTo<>, RegSrc<>], "regStoreAnywhere">;
  let Extents = [Elements<["dstAddr"], "count">] in
  defm RegCount : RegFunction<["Store"], RegPlain, [RegTo<>, RegSrc<>,
      Param<"uint32_t", "count", "The number of elements.">], "regStoreAnywhere">;
}

let Summary = "Prepares a series of unaligned loads.", Details = PrimedDetails in {
  defvar names = ["LoadUnAlignPre", "DataCopyUnAlignPre"];
  defvar params = [loading, Param<"__ubuf__ T *", "srcAddr", "Where they start.">];
  defm Reg : RegFunction<names, ["typename T"], params, "startUnalignedLoads",
                         ["ureg"]>;
  defm RegLoop : RegFunction<names, ["typename T"], params # [areg],
                             "startUnalignedLoads", ["ureg"]>;
}

let Summary = "Loads a RegTensor as one of a series of unaligned loads." in {
  defvar names = ["LoadUnAlign", "DataCopyUnAlign"];
  defm RegLoad : RegFunction<names, RegPlain, [RegDst<>, loading, RegFrom<>],
                             "regLoadUnaligned">;
  let Constraints = [OneOf<["postMode"], [1]>] in
  defm RegLoadPost : RegFunction<names, postTemplate,
      [RegDst<>, loading, RegFrom<"T *&">,
       Param<"uint32_t", "postUpdateStride", "The elements to the next load.">],
      "regLoadUnaligned", ["dstReg", "ureg", "srcAddr",
                           Advanced<"srcAddr", "postUpdateStride">.Argument]>;
  defm RegLoadLoop : RegFunction<names, RegPlain,
      [RegDst<>, loading, RegFrom<"T *&">, areg,
       Param<"uint32_t", "inc", "The elements to add to `areg` afterwards.">],
      "loadUnaligned<sizeof(T)>", ["dstReg.reg[0]", "ureg", "srcAddr", "areg", "inc"]>;
}

let Details = UnalignedStoreDetails in {
  defvar names = ["StoreUnAlign", "DataCopyUnAlign"];
  defvar params = [RegTo<"T *&">, RegSrc<>, storing];
  defvar arguments = ["dstAddr", "ureg", "srcReg.reg[0]"];

  let Summary = "Stores the start of a RegTensor, as one of a series of "
                "unaligned stores." in
  defm RegStore : RegFunction<names, postTemplate, params # [
      Param<"uint32_t", "postUpdateStride",
            "The number of elements, which `dstAddr` then passes.">],
      "regStoreUnaligned", ["dstAddr", "ureg", "srcReg", "postUpdateStride",
                            RegCursor<"dstAddr">.Argument]>;

  let Summary = "Stores as many elements as the innermost stride of `areg`, at "
                "the offset of this iteration." in
  defm RegStoreLoop : RegFunction<names, postTemplate, params # [areg],
      "storeUnaligned<sizeof(T)>", arguments # ["areg"]>;

  let Summary = "Stores what `Squeeze` kept, after what earlier squeezes kept "
                "since `ClearSpr`. Without `POST_MODE_UPDATE`, it does not count "
                "as an earlier one itself." in
  defm RegStoreSqueezed : RegFunction<names, postTemplate,
      [RegTo<>, RegSrc<>, storing], "storeSqueezed<sizeof(T)>",
      arguments # ["bool(postMode)"]>;

  let Summary = "Stores a mask's bit for each element, and moves `dstAddr` past "
                "them.", Types = Moved16 # Moved32 in
  defm RegStoreMask : RegFunction<names, ["typename T"],
      [RegTo<"T *&">, RegSrc<"MaskReg", "mask">, storing],
      "storeUnalignedMask<sizeof(T)>", ["dstAddr", "ureg", "mask", "&dstAddr"]>;
}

let Summary = "Closes a series of unaligned stores, by writing what waits." in {
  defvar names = ["StoreUnAlignPost", "DataCopyUnAlignPost"];
  defm Reg : RegFunction<names, ["typename T", RegPostByDefault],
      [RegTo<"T *&">, storing, Param<"int32_t", "postUpdateStride",
          "With `POST_MODE_UPDATE` the elements to add to `dstAddr`, and else "
          "those from it to where the stores ended.">],
      "finishStoresAt<sizeof(T)>",
      ["dstAddr", "ureg", "postUpdateStride", RegCursor<"dstAddr">.Argument]>;
  defm RegLoop : RegFunction<names, ["typename T"], [RegTo<"T *&">, storing, areg],
                             "finishStores", ["dstAddr", "ureg"]>;
  defm RegSqueezed
      : RegFunction<names, ["typename T"], [RegTo<>, storing], "finishStores">;
}

//===----------------------------------------------------------------------===//
// Gathers and scatters
//===----------------------------------------------------------------------===//

defvar indexed = !foreach(t, Moved16, t # "/uint16_t") #
                 !foreach(t, Moved32 # ["complex32"], t # "/uint32_t") #
                 !listflatten(!foreach(t, RegLong # ["double", "complex64"],
                                       [t # "/uint32_t", t # "/uint64_t"]));
defvar places = "Where each element is, in elements.";

let Summary = "Loads each element from its own place in UB.", Types = indexed,
    Details = IndexedDetails # " A byte is padded with zeros to 16 bits." in
defm Reg : RegFunction<["Gather", "DataCopyGather"],
    ["typename T0 = DefaultType", "typename T1", "typename T2 = DefaultType",
     "typename T3", "typename T4"],
    [RegDst<"T3">, RegFrom<"T1 *", "baseAddr">, Param<"T4 &", "index", places>,
     RegZeroingMask], "regGather">;

let Summary = "Stores each element at its own place in UB.",
    Details = ScatterDetails,
    Types = !foreach(t, ["bool"] # !listremove(Moved8, ["int4b_t"]),
                     t # "/uint16_t") # indexed in
defm Reg : RegFunction<["Scatter", "DataCopyScatter"], [RegT, RegU] # RegTwoTypes,
    [RegTo<"T *", "baseAddr">, RegSrc<"S">, Param<"V &", "index", places>,
     RegStored], "regScatter">;

let Summary = "Loads each 32-byte block from its own place in UB.",
    Types = !foreach(t, RegAnything, t # "/uint32_t"),
    Constraints = [AlignedTo<["baseAddr"], 32>] in
defm Reg : RegFunction<["GatherB", "DataCopyGatherB"], RegPlain # ["typename S"],
    [RegDst<>, RegFrom<"T *", "baseAddr">,
     Param<"S &", "index", "Its first eight elements say where the blocks are, "
                           "in multiples of 32 bytes.">,
     RegMask<"The active elements of `index`. The other blocks become 0.">],
    "gatherBlocks", ["dstReg.reg[0]", "baseAddr", "index.reg[0]", "mask"]>;

} // DeclaredIn = RegMoveHeader
