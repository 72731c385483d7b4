//===- RegisterMove.td - Register loads and stores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

def RegisterLoadHeader
    : Header<"c_api/reg_compute/reg_load.h", "Register loads",
             ["asc/emu/RegisterMove.h"]>;
def RegisterStoreHeader
    : Header<"c_api/reg_compute/reg_store.h", "Register stores",
             ["asc/emu/RegisterMove.h"]>;

defvar ElementOffset =
    Param<"int32_t", "offset", "The elements to add to the address.">;
defvar MaskOffset =
    Param<"int32_t", "offset", "The bytes to add to the address.">;
defvar LoopOffset = Param<"addr_reg", "offset", "The offset of this iteration.">;
defvar RegisterStrides = [
    Param<"uint16_t", "block_stride",
          "Blocks from one 32-byte block in UB to the next.">,
    Param<"uint16_t", "repeat_stride", "The blocks to add to the address.">];

defvar SumIsAligned = "The address, with `offset` added, must be 32-byte "
                      "aligned.";
defvar NoLoopOffsets = "`addr_reg` depends on the chip's loop counters; pass "
                       "an integer offset instead";

/// A form that moves at the pointer \p cursor, and then adds to it.
class PostUpdate<string name, string emulation, string cursor,
                 list<Param> params> : Intrinsic<name # "_postupdate", params> {
  let Details = "The offset is added afterwards, to `" # cursor # "` itself.";
  let Constraints = [AlignedTo<[cursor], 32>];
  let Emulation = emulation;
  let Arguments = ["&" # cursor] # !foreach(p, params, p.Name);
}

class LoadedFrom<string type> : In<UB, "src", "Where to read.", type>;

/// The forms of `asc_loadalign` that move all of \p dst.
multiclass AlignedLoads<Param dst, string element, Param offset> {
  defvar operands = [dst, LoadedFrom<element # " *">];
  let Emulation = "load" in {
    let Constraints = [AlignedTo<["src"], 32>] in
    def "" : Intrinsic<"asc_loadalign", operands>;
    let Details = SumIsAligned in
    def _offset : Intrinsic<"asc_loadalign", operands # [offset]>;
  }
  let NotEmulated = NoLoopOffsets in
  def _loop : Intrinsic<"asc_loadalign", operands # [LoopOffset]>;
  def _postupdate : PostUpdate<"asc_loadalign", "loadAndAdvance", "src",
                               [dst, LoadedFrom<element # " *&">, offset]>;
}

class StoredTo<string name, string type = "$T *">
    : Out<UB, name, "Where to write.", type>;

/// The forms of `asc_storealign` that write adjacent blocks.
multiclass AlignedStores<string dst, Param src, Param offset,
                         list<Param> mask> {
  defvar operands = [StoredTo<dst>, src];
  let Constraints = [AlignedTo<[dst], 32>], Emulation = "store" in
  def "" : Intrinsic<"asc_storealign", operands # mask>;
  let Details = SumIsAligned, Emulation = "storeAt" in
  def _offset : Intrinsic<"asc_storealign", operands # [offset] # mask>;
  let NotEmulated = NoLoopOffsets in
  def _loop : Intrinsic<"asc_storealign", operands # [LoopOffset] # mask>;
  def _postupdate : PostUpdate<"asc_storealign", "storeAndAdvance", dst,
                               [StoredTo<dst, "$T *&">, src, offset] # mask>;
}

let Chips = [Dav3510], OnPipe = PipeV, OnCore = VectorCore,
    CalledFrom = SIMDCallee in {

let DeclaredIn = RegisterLoadHeader in {

def asc_load_reg : Intrinsic<"asc_load", [RegisterDst, LoadedFrom<"$T *">]> {
  let Summary = "Loads a register from any address in UB.";
  let Details = "It reads 256 bytes, which may pass the end of an array but "
                "not that of UB.";
  let Types = RegisterNumbers # ["int64_t"];
  let Emulation = "load";
}

let Summary = "Loads a register from 256 aligned bytes of UB.",
    Types = RegisterNumbers # ["int64_t", "uint64_t"] in
defm asc_loadalign : AlignedLoads<RegisterDst, "$T", ElementOffset>;

let Summary = "Loads a mask from 32 aligned bytes of UB." in
defm asc_loadalign_mask : AlignedLoads<MaskDst, "uint32_t", MaskOffset>;

let Summary = "Loads a register from eight evenly spaced blocks of UB.",
    Types = RegisterNumbers # ["int64_t"] in {
  defvar rest = RegisterStrides # [
      Param<"vector_bool", "mask",
            "A block with any active element is read whole. The other blocks "
            "are not read, and become 0.">];
  let Constraints = [AlignedTo<["src"], 32>], Emulation = "load" in
  def asc_loadalign_blocks
      : Intrinsic<"asc_loadalign", [RegisterDst, LoadedFrom<"$T *">] # rest>;
  def asc_loadalign_blocks_postupdate
      : PostUpdate<"asc_loadalign", "loadAndAdvance", "src",
                   [RegisterDst, LoadedFrom<"$T *&">] # rest>;
}

} // DeclaredIn = RegisterLoadHeader

let DeclaredIn = RegisterStoreHeader in {

defvar stored = Param<"$Reg", "src", "The values.">;
defvar written = [Param<"vector_bool", "mask",
                        "The elements to write. The rest of UB is kept.">];

def asc_store_reg : Intrinsic<"asc_store", [StoredTo<"dst">, stored]> {
  let Summary = "Stores a whole register at any address in UB.";
  let Types = RegisterNumbers # ["int64_t"];
  let Emulation = "store";
}

foreach bytes = [1, 2, 4, 8] in
def asc_store_reg_count # bytes : Intrinsic<"asc_store", [
    StoredTo<"dst">, stored,
    Param<"uint32_t", "count", "The number of elements.">]> {
  let Summary = "Stores the start of a register at any address in UB.";
  let Types = !cond(!eq(bytes, 1) : ["int8_t", "uint8_t"],
                    !eq(bytes, 2) : ["int16_t", "uint16_t", "bfloat16_t"],
                    !eq(bytes, 4) : ["int32_t", "uint32_t", "float"],
                    true : ["int64_t"]);
  let Constraints = [InRange<["count"], 1, !div(256, bytes)>];
  let Emulation = "storeFirst";
}

let Summary = "Stores a register to 256 aligned bytes of UB.",
    Types = RegisterNumbers in
defm asc_storealign
    : AlignedStores<"dst_align32b", stored, ElementOffset, written>;

let Summary = "Stores a mask to 32 aligned bytes of UB.",
    Types = ["uint8_t", "uint16_t", "uint32_t"] in
defm asc_storealign_mask
    : AlignedStores<"dst", Param<"vector_bool", "src", "The mask.">, MaskOffset,
                    []>;

let Summary = "Stores a register to eight evenly spaced blocks of UB.",
    Types = RegisterNumbers in {
  defvar rest = [stored] # RegisterStrides # written;
  let Constraints = [AlignedTo<["dst_align32b"], 32>], Emulation = "store" in
  def asc_storealign_blocks
      : Intrinsic<"asc_storealign", [StoredTo<"dst_align32b">] # rest>;
  def asc_storealign_blocks_postupdate
      : PostUpdate<"asc_storealign", "storeBlocksAndAdvance", "dst_align32b",
                   [StoredTo<"dst_align32b", "$T *&">] # rest>;
}

} // DeclaredIn = RegisterStoreHeader
} // CalledFrom = SIMDCallee
