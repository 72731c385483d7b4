//===- Queue.cpp - Queue operations that cannot succeed, and leaks --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "clang/AST/DeclTemplate.h"

using namespace asc;
using namespace clang;

namespace {
/// A queue whose counts are the same on all paths.
struct Counts {
  bool operator==(const Counts &Other) const {
    return std::tie(Buffers, Taken, Queued) ==
           std::tie(Other.Buffers, Other.Taken, Other.Queued);
  }

  std::optional<int64_t> Buffers;
  /// The tensors that are not freed, and those of them that are queued.
  int64_t Taken = 0, Queued = 0;
};

/// What is done with one queue on any path of a kernel.
struct History {
  SourceLocation LastTaken;
  SmallVector<CallStep, 2> Chain;
  bool MayBeFreed = false;
};

/// The buffer that InitBuffer has given a queue, which its copies share.
using QueueId = const Object *;

class Queues : public PathCheckerOf<Queues> {
public:
  Queues(const FunctionDecl &Root, const Chip &Target, Reporter &Diags)
      : Root(&Root), Target(&Target), Diags(&Diags) {}

  bool merge(const Queues &Other) {
    size_t Before = Known.size();
    Known.remove_if([&](const auto &Ours) {
      const auto *Theirs = Other.Known.find(Ours.first);
      return Theirs == Other.Known.end() || !(Theirs->second == Ours.second);
    });
    return Known.size() != Before;
  }
  void onIntrinsic(const IntrinsicUse &Use) override;
  void onUnknownCode() override;
  void onMissingBranch() override;
  void onEnd() override;

private:
  /// Returns what is wrong, if anything.
  std::optional<Diag> apply(const IntrinsicUse &Use, Counts &Queue,
                            int64_t &Limit) const;

  const FunctionDecl *Root;
  const Chip *Target;
  Reporter *Diags;
  llvm::SmallMapVector<QueueId, Counts, 4> Known;
  std::shared_ptr<llvm::MapVector<QueueId, History>> Histories =
      std::make_shared<llvm::MapVector<QueueId, History>>();
};
} // namespace

/// Null if it is not known.
static QueueId idOf(const Datum &Queue, const Store &Memory) {
  return Memory.load(Queue, sizeof(uint64_t)).value_or(Datum()).Base;
}

/// The third argument of `TQueBind<src, dst, depth>`.
static int64_t depthOf(const FunctionDecl &Member) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(
      cast<CXXMethodDecl>(Member).getParent());
  return Class && Class->getTemplateArgs().size() > 2
             ? Class->getTemplateArgs()[2].getAsIntegral().getExtValue()
             : 0;
}

std::optional<Diag> Queues::apply(const IntrinsicUse &Use, Counts &Queue,
                                  int64_t &Limit) const {
  switch (Use.Record.Does) {
  case Intrinsic::TakesTensor:
    Limit = Queue.Buffers.value_or(INT64_MAX);
    if (++Queue.Taken > Limit)
      return Diag::err_no_free_buffer;
    break;
  case Intrinsic::QueuesTensor:
    Limit = depthOf(*Use.Made.Callee);
    if (++Queue.Queued > Queue.Taken)
      return Diag::err_no_tensor_held;
    if (Limit != 0 && Queue.Queued > Limit)
      return Diag::err_queue_full;
    break;
  case Intrinsic::DequeuesTensor:
    if (--Queue.Queued < 0)
      return Diag::err_queue_empty;
    break;
  default:
    if (--Queue.Taken < Queue.Queued)
      return Target->QueuesUseMutexes ? Diag::warn_no_tensor_held
                                      : Diag::err_no_tensor_held;
  }
  return std::nullopt;
}

void Queues::onIntrinsic(const IntrinsicUse &Use) {
  Intrinsic::Effect Does = Use.Record.Does;
  if (Does == Intrinsic::ReservesBuffers && Use.Made.argument("num")) {
    if (QueueId Id = idOf(Use.Arguments.front(), Use.Memory)) {
      Known[Id] = {Use.constantOf("num")};
      Histories->try_emplace(Id);
    }
  }
  if (!llvm::is_contained({Intrinsic::TakesTensor, Intrinsic::QueuesTensor,
                           Intrinsic::DequeuesTensor, Intrinsic::FreesTensor},
                          Does))
    return;

  QueueId Id = idOf(Use.Object, Use.Memory);
  auto *Past = Histories->find(Id);
  // It may be any of the queues that we know.
  if (Past == Histories->end())
    return onUnknownCode();
  History &Story = Past->second;
  Story.MayBeFreed |= Does == Intrinsic::FreesTensor;
  if (Does == Intrinsic::TakesTensor) {
    Story.LastTaken = Use.Made.location();
    Story.Chain.assign(Use.Via.Chain.begin(), Use.Via.Chain.end());
  }

  auto *Queue = Known.find(Id);
  int64_t Limit = 0;
  if (Queue == Known.end())
    return;
  if (std::optional<Diag> Fault = apply(Use, Queue->second, Limit)) {
    Known.erase(Queue);
    if (Use.Via.IsCertain &&
        Diags->report(Use.Made.location(), *Fault, Use.Made.Callee, Limit)) {
      noteCallChain(Use.Via.Chain, *Diags);
      Story.MayBeFreed = true;
    }
  }
}

void Queues::onUnknownCode() {
  Known.clear();
  for (History &Story : llvm::make_second_range(*Histories))
    Story.MayBeFreed = true;
}

/// The queues of the kernel's other alternatives are not concerned.
void Queues::onMissingBranch() {
  for (QueueId Id : llvm::make_first_range(Known))
    (*Histories)[Id].MayBeFreed = true;
  Known.clear();
}

void Queues::onEnd() {
  for (const auto &[Id, Story] : *Histories) {
    bool IsLeaked = !Story.MayBeFreed || Known.lookup(Id).Taken != 0;
    if (IsLeaked && Story.LastTaken.isValid() &&
        Diags->report(Story.LastTaken, Diag::warn_never_freed, Root))
      noteCallChain(Story.Chain, *Diags);
  }
}

std::unique_ptr<PathChecker> asc::makeQueueCheck(const FunctionDecl &Root,
                                                 const Chip &Target,
                                                 Reporter &Diags) {
  return std::make_unique<Queues>(Root, Target, Diags);
}
