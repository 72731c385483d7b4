//===- ResourceUsage.cpp - What a kernel takes of each memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace clang;

namespace {
/// The most that any path is known to take.
struct Peak {
  BytesBySpace Bytes;
  /// The memories of which it may take more.
  std::array<bool, NumSpaces> IsOpen{};
};

class Usage : public PathCheckerOf<Usage> {
public:
  Usage(const FunctionDecl &Kernel, Program &P, Reporter &Diags)
      : Kernel(&Kernel), P(&P), Diags(&Diags),
        Variables(variableBytesOf(Kernel, P)), Top(Variables),
        Most(std::make_shared<Peak>(Peak{Variables})) {}

  bool merge(const Usage &Other) {
    BytesBySpace Before = Top;
    for (auto [Own, Others] : llvm::zip(Top, Other.Top))
      Own = std::min(Own, Others);
    return Top != Before;
  }
  void onIntrinsic(const IntrinsicUse &Use) override;
  void onUnknownCode() override { Top = Variables; }
  void onLimit(const Call &, bool) override { Most->IsOpen.fill(true); }
  void onEnd() override;

private:
  /// The kernel takes \p Bytes of \p Memory, from \p Start or else from the
  /// top.
  void take(const IntrinsicUse &Use, Space Memory, std::optional<int64_t> Bytes,
            std::optional<int64_t> Start = std::nullopt);
  std::optional<int64_t> tensorBytes(const IntrinsicUse &Use) const;

  const FunctionDecl *Kernel;
  Program *P;
  Reporter *Diags;
  /// Top is where the next buffer starts.
  BytesBySpace Variables, Top;
  std::shared_ptr<Peak> Most;
};
} // namespace

void Usage::take(const IntrinsicUse &Use, Space Memory,
                 std::optional<int64_t> Bytes, std::optional<int64_t> Start) {
  auto Index = static_cast<unsigned>(Memory);
  if (!isOnChip(Memory))
    return;
  // A call that is not certain may also be made any number of times.
  Most->IsOpen[Index] |= !Bytes || (!Start && !Use.Via.IsCertain);
  if (!Bytes)
    return;
  uint64_t End = Start ? *Start + *Bytes : Top[Index] += *Bytes;
  Most->Bytes[Index] = std::max(Most->Bytes[Index], End);
}

std::optional<int64_t> Usage::tensorBytes(const IntrinsicUse &Use) const {
  std::optional<int64_t> Count = Use.constantOf("tileSize");
  QualType Element = elementTypeOf(Use.Made.Site->getType());
  if (!Count || Element.isNull() || Element->isIncompleteType())
    return std::nullopt;
  return *Count * P->Ctx.getTypeSizeInChars(Element).getQuantity();
}

void Usage::onIntrinsic(const IntrinsicUse &Use) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Use.Made.Callee);
  if (!Method)
    return;
  StringRef Class = Method->getParent()->getName();
  if (Use.Record.Does == Intrinsic::ResetsPool) {
    Top = Variables;
  } else if (Use.Record.Does == Intrinsic::ReservesBuffers &&
             Class == "TPipe") {
    std::optional<int64_t> Length = Use.constantOf("len");
    std::optional<int64_t> Count =
        Use.Made.argument("num") ? Use.constantOf("num") : 1;
    take(Use, memoryOfBuffers(Use.Made.Arguments.front()->getType()),
         Length && Count ? std::optional<int64_t>(
                               *Count * llvm::alignTo(*Length, DataBlockBytes))
                         : std::nullopt);
  } else if (Class == "LocalMemAllocator" && Method->getIdentifier() &&
             Method->getName() == "Alloc") {
    take(Use, memoryOfBuffers(P->Ctx.getCanonicalTagType(Method->getParent())),
         tensorBytes(Use));
  } else if (Class == "LocalTensor" && Use.Made.argument("addr")) {
    std::optional<Value> Position = Use.valueOf("pos");
    std::optional<int64_t> Start = Use.constantOf("addr");
    take(Use,
         memoryAt(Position ? Position->constant() : std::nullopt,
                  Method->getParamDecl(0)->getType()),
         Start ? tensorBytes(Use) : std::nullopt, Start);
  }
}

void Usage::onEnd() {
  SmallVector<std::string> Parts;
  for (unsigned Index = 0; Index != NumSpaces; ++Index)
    if (uint32_t Size = P->Opts.Target->size(Space(Index));
        isOnChip(Space(Index)) && Size != 0)
      Parts.push_back(llvm::formatv(
          "{0} {1}{2}/{3}", describe(Space(Index)).Name,
          Most->IsOpen[Index] ? "at least " : "", Most->Bytes[Index], Size));
  // A report would be made for only one instance of a template.
  if (Diags->isEnabled(Diag::remark_resource_usage, Kernel->getLocation()))
    Diags->note(Kernel->getLocation(), Diag::remark_resource_usage, Kernel,
                llvm::join(Parts, ", "));
}

std::unique_ptr<PathChecker>
asc::makeResourceUsageCheck(const FunctionDecl &Kernel, Program &P,
                            Reporter &Diags) {
  return std::make_unique<Usage>(Kernel, P, Diags);
}
