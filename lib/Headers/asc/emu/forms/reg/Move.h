//===- Move.h - AscendC::Reg's loads and stores -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table's constraints exclude the distributions that are not listed here.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_FORMS_REG_MOVE_H
#define ASC_EMU_FORMS_REG_MOVE_H

#include "asc/emu/forms/reg/RegTensor.h"
#include "asc/emu/ops/register/Move.h"

__ASC_BEGIN_EMULATION

namespace asc::emu {

/// The bytes of the elements that \p Dist names.
constexpr unsigned widthOf(Reg::LoadDist Dist) {
  using D = Reg::LoadDist;
  switch (Dist) {
  case D::DIST_BRC_B8:
  case D::DIST_US_B8:
  case D::DIST_DS_B8:
  case D::DIST_DINTLV_B8:
  case D::DIST_UNPACK_B8:
    return 1;
  case D::DIST_BRC_B16:
  case D::DIST_US_B16:
  case D::DIST_DS_B16:
  case D::DIST_DINTLV_B16:
  case D::DIST_UNPACK_B16:
  case D::DIST_E2B_B16:
    return 2;
  default:
    return 4;
  }
}

constexpr unsigned widthOf(Reg::StoreDist Dist, unsigned ElementBytes = 4) {
  using D = Reg::StoreDist;
  switch (Dist) {
  case D::DIST_NORM:
    return ElementBytes;
  case D::DIST_NORM_B8:
  case D::DIST_FIRST_ELEMENT_B8:
  case D::DIST_INTLV_B8:
    return 1;
  case D::DIST_NORM_B16:
  case D::DIST_FIRST_ELEMENT_B16:
  case D::DIST_PACK_B16:
  case D::DIST_INTLV_B16:
    return 2;
  case D::DIST_PACK_B64:
    return 8;
  case D::DIST_NORM_B32:
    return ElementBytes == 8 ? 8 : 4;
  default:
    return 4;
  }
}

template <auto Dist> inline constexpr unsigned WidthOf = widthOf(Dist);

template <Reg::LoadDist Dist> auto distributionOf() {
  using D = Reg::LoadDist;
  constexpr unsigned Width = widthOf(Dist);
  if constexpr (Dist == D::DIST_NORM)
    return PlainLoad<Untyped>();
  else if constexpr (Dist <= D::DIST_BRC_B32)
    return RepeatedElement<Width>();
  else if constexpr (Dist == D::DIST_US_B8 || Dist == D::DIST_US_B16)
    return Upsampled<Width>();
  else if constexpr (Dist == D::DIST_DS_B8 || Dist == D::DIST_DS_B16)
    return Downsampled<Width>();
  else if constexpr (Dist == D::DIST_BLK)
    return RepeatedBlock();
  else if constexpr (Dist == D::DIST_E2B_B16 || Dist == D::DIST_E2B_B32)
    return ElementsToBlocks<Width>();
  else if constexpr (Dist == D::DIST_UNPACK4_B8)
    return UnpackedTwice();
  else
    return Unpacked<Width>();
}

template <Reg::StoreDist Dist, unsigned ElementBytes> auto distributionOf() {
  using D = Reg::StoreDist;
  constexpr unsigned Width = widthOf(Dist, ElementBytes);
  if constexpr (Dist == D::DIST_NORM || Dist <= D::DIST_NORM_B32)
    return PlainStore<Width>();
  else if constexpr (Dist <= D::DIST_FIRST_ELEMENT_B32)
    return FirstElement<Width>();
  else if constexpr (Dist == D::DIST_PACK4_B32)
    return PackedTwice();
  else
    return PackedStore<Width>();
}

template <Reg::LoadDist Dist, typename T, typename Tensor>
void regLoad(Tensor &Dst, const Ref<T> &Base, Displacement By = {}) {
  if constexpr (Tensor::REG_NUM == 1) {
    load<decltype(distributionOf<Dist>()), sizeof(T)>(Dst.reg[0], Base, By);
  } else {
    static_assert(Dist == Reg::LoadDist::DIST_NORM,
                  "a RegTensor of two registers loads only with DIST_NORM");
    loadDeinterleaved<PlaneBytes<Tensor>, sizeof(T)>(Dst.reg[0], Dst.reg[1],
                                                     Base, By);
  }
}

template <Reg::StoreDist Dist, typename T, typename Tensor>
void regStore(const Ref<T> &Base, const Tensor &Src, Predicate Mask,
              Displacement By = {}) {
  using How = decltype(distributionOf<Dist, sizeof(LaneOf<Tensor>)>());
  static_assert(Tensor::REG_NUM == 1 ||
                    std::is_same_v<How, PlainStore<sizeof(LaneOf<Tensor>)>>,
                "a RegTensor of two registers stores only with DIST_NORM");
  Operand Dst = By.apply<sizeof(T)>(Base);
  for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part)
    store<How, VectorBytes>(Dst, inOrder(Src).Parts[Part],
                            maskOfPart<Tensor>(Mask, Part), Part);
}

template <Reg::MaskDist Dist>
void regLoadMask(Predicate &Dst, const Operand &Base, Displacement By = {}) {
  if constexpr (Dist == Reg::MaskDist::DIST_NORM)
    load<PlainLoad<Predicate>, 1>(Dst, Base, By);
  else if constexpr (Dist == Reg::MaskDist::DIST_US)
    load<Upsampled<1, Predicate>, 1>(Dst, Base, By);
  else
    load<Downsampled<1, Predicate>, 1>(Dst, Base, By);
}

template <Reg::MaskDist Dist>
void regStoreMask(const Operand &Base, Predicate Src, Displacement By = {}) {
  if constexpr (Dist == Reg::MaskDist::DIST_NORM)
    storeUnmasked<PlainStore<1, Predicate>, 1>(Base, Src, By);
  else
    storeUnmasked<PackedStore<2, Predicate>, 1>(Base, Src, By);
}

template <typename T, typename Tensor>
void regLoadUnaligned(Tensor &Dst, Unaligned &State, const Ref<T> &Base,
                      Displacement By = {}) {
  assignInOrder(Dst,
                fetchUnaligned<InOrder<Tensor>, sizeof(T)>(State, Base, By));
}

template <typename T, typename Tensor>
void regStoreUnaligned(const Ref<T> &Dst, Unaligned &State, const Tensor &Src,
                       uint32_t Count, void *Cursor) {
  storeUnalignedBits<sizeof(T)>(Dst, State, inOrder(Src), Count);
  Displacement(Count, Cursor).apply<sizeof(T)>(Dst);
}

template <typename T, typename Tensor>
void regStoreAnywhere(const Ref<T> &Dst, const Tensor &Src,
                      uint32_t Count = VectorBytes / sizeof(T)) {
  Unaligned State;
  regStoreUnaligned(Dst, State, Src, Count, nullptr);
  countRealignment<WorkKind::Store>();
  finishStores(Dst, State);
}

/// The indices for one part of an InOrder.
template <typename Indices>
auto indicesOfPart(const Indices &All, unsigned Part) {
  auto Low = plane(All, 0);
  if (Part == 1)
    Low = {joined(halves<Untyped>(Low).Second, HalfOf<Untyped>{})};
  return Low;
}

template <typename T, typename Tensor, typename Indices>
void regGather(Tensor &Dst, const Ref<T> &Base, const Indices &Where,
               Predicate Mask) {
  static_assert(Tensor::REG_NUM == 1 || PlaneBytes<Indices> == 4,
                "one register holds too few 64-bit indices");
  InOrder<Tensor> Result;
  for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part)
    gather(Result.Parts[Part], Base, indicesOfPart(Where, Part),
           maskOfPart<Tensor>(Mask, Part));
  assignInOrder(Dst, Result);
}

template <typename T, typename Tensor, typename Indices>
void regScatter(const Ref<T> &Base, const Tensor &Src, const Indices &Where,
                Predicate Mask) {
  static_assert(Tensor::REG_NUM == 1 || PlaneBytes<Indices> == 4,
                "one register holds too few 64-bit indices");
  for (unsigned Part = 0; Part != Tensor::REG_NUM; ++Part)
    scatter(Base, inOrder(Src).Parts[Part], indicesOfPart(Where, Part),
            maskOfPart<Tensor>(Mask, Part));
}

} // namespace asc::emu

__ASC_END_EMULATION

#endif // ASC_EMU_FORMS_REG_MOVE_H
