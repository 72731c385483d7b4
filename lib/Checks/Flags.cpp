//===- Flags.cpp - Which flag an intrinsic sets or waits for --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Check.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace clang;

static std::optional<Pipe> findPipe(llvm::function_ref<bool(Pipe)> Matches) {
  const Pipe *Found = llvm::find_if(SinglePipes, Matches);
  return Found == std::end(SinglePipes) ? std::nullopt : std::optional(*Found);
}

static std::optional<Pipe> pipeOf(const IntrinsicUse &Use, StringRef Subject) {
  std::optional<int64_t> Number = Use.constantOf(Subject);
  return findPipe([&](Pipe P) { return Number == static_cast<int64_t>(P); });
}

std::optional<Flag> Flag::of(const IntrinsicUse &Use) {
  std::optional<Pipe> From = pipeOf(Use, "pipe"), To = pipeOf(Use, "tpipe");
  std::optional<int64_t> Id = Use.constantOf("id");
  if (const TemplateArgument *Event =
          templateArgument(*Use.Made.Callee, "event")) {
    std::pair<StringRef, StringRef> Names =
        enumeratorOf(Event->getAsIntegral(), Event->getIntegralType())
            .split('_');
    From = findPipe([&](Pipe P) { return Names.first == pipeName(P); });
    To = findPipe([&](Pipe P) { return Names.second == pipeName(P); });
    Id = Use.constantOf("eventID");
  }
  if (!From || !To)
    return std::nullopt;
  bool IsValid = Id && *Id >= 0 && *Id < NumEventIds;
  return Flag{*From, *To, IsValid ? std::optional<uint8_t>(*Id) : std::nullopt};
}

std::string Flag::str() const {
  return llvm::formatv("{0} from {1} to {2}",
                       Id ? "flag " + llvm::utostr(*Id) : "a flag",
                       pipeName(From), pipeName(To));
}

FlagSet FlagSet::all() {
  FlagSet Everything;
  Everything.Ids.fill(UINT8_MAX);
  return Everything;
}

bool FlagSet::intersect(const FlagSet &Other) {
  auto Before = Ids;
  for (auto [Ours, Theirs] : llvm::zip_equal(Ids, Other.Ids))
    Ours &= Theirs;
  return Ids != Before;
}

std::optional<Pipe> asc::drainedBy(const IntrinsicUse &Use) {
  if (!Use.valueOf("pipe") ||
      Use.constantOf("pipe") == static_cast<int64_t>(Pipe::All))
    return Pipe::All;
  return pipeOf(Use, "pipe");
}

bool asc::hasPipes(const Chip &Target, const FunctionDecl &Root, Pipe First,
                   Pipe Second) {
  return llvm::any_of(std::array{CoreKind::Cube, CoreKind::Vector},
                      [&](CoreKind Kind) {
                        const CoreInfo &Core = Target.cores(Kind);
                        return (Target.SharesCore || mayRunOn(Root, Kind)) &&
                               Core.has(First) && Core.has(Second);
                      });
}
