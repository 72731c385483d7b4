//===- Calls.cpp - The functions that take an executor --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/ACL/ACL.h"
#include "Host/Aclnn/Executor.h"
#include "op_api/opdev/op_executor.h"

using namespace asc;
using namespace asc::runtime;

aclnnStatus runtime::statusOf(const char *Function,
                              const std::function<void()> &Work) {
  try {
    Work();
    return OK;
  } catch (const AclnnFailure &Failure) {
    return hostError(Failure.Status, Function, Failure.Message);
  } catch (const std::exception &Cause) {
    return hostError(ACLNN_ERR_INNER, Function, Cause.what());
  }
}

/// The executors of hand-written functions that have yet to run.
using HandWritten = Handles<std::unique_ptr<aclOpExecutor>>;

void UniqueExecutor::ReleaseTo(aclOpExecutor **Handle) {
  *Handle = Held.get();
  HandWritten::get().insert(*Handle, std::move(Held));
}

static Executor &executorOf(aclOpExecutor *Handle) {
  if (Executor *Found = Handles<Executor>::get().find(Handle))
    return *Found;
  throw AclnnFailure{ACLNN_ERR_INNER_NULLPTR,
                     "there is no such executor; each runs once, unless "
                     "aclSetAclOpExecutorRepeatable is called on that of a "
                     "generated function"};
}

aclnnStatus host::prepareCall(const char *Function,
                              const PackagedOperator &Operator,
                              const AclnnArguments &Arguments,
                              uint64_t *WorkspaceSize, aclOpExecutor **Handle) {
  return statusOf(Function, [&] {
    if (!WorkspaceSize || !Handle)
      throw AclnnFailure{ACLNN_ERR_PARAM_NULLPTR,
                         "a pointer for its results is null"};
    Executor New(LoadedOperator::get(Operator), Arguments);
    New.tile();
    *WorkspaceSize = New.WorkspaceBytes;
    *Handle = static_cast<aclOpExecutor *>(
        Handles<Executor>::get().create(std::move(New)));
  });
}

aclnnStatus host::runCall(const char *Function, void *Workspace,
                          uint64_t WorkspaceSize, aclOpExecutor *Handle,
                          aclrtStream On) {
  if (Stream *Found = nullptr;
      checkContext(Function) || findStream(Function, On, Found))
    return ACLNN_ERR_RUNTIME_ERROR;
  return statusOf(Function, [&] {
    if (auto Own = HandWritten::get().take(Handle)) {
      for (const auto &Step : Own.mapped()->Steps)
        Step(On);
      return;
    }
    const Executor &Call = executorOf(Handle);
    // One that runs only once is gone afterwards, even if it fails.
    auto Spent =
        Handles<Executor>::get().take(Call.IsRepeatable ? nullptr : Handle);
    Call.useWorkspace(Workspace, WorkspaceSize, On);
    Call.launch(On);
  });
}

aclnnStatus host::refuseCall(const char *Function, const char *Why) {
  return hostError(ACLNN_ERR_INNER, Function, Why);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *Handle) {
  return statusOf(__func__, [&] { executorOf(Handle).IsRepeatable = true; });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *Handle) {
  // The vendor's guide also destroys an executor that has run.
  if (!Handle)
    return hostError(ACLNN_ERR_INNER_NULLPTR, __func__, "the executor is null");
  HandWritten::get().destroy(Handle);
  Handles<Executor>::get().destroy(Handle);
  return OK;
}

namespace {
enum class Side { Inputs, Outputs, Both };
} // namespace

/// Moves a tensor to \p Storage. \p Index counts the operands if the tensor is
/// the \p Member of a list, and else their tensors.
static aclnnStatus move(const char *Function, aclOpExecutor *Handle, Side Among,
                        size_t Index, std::optional<size_t> Member,
                        void *Storage) {
  return statusOf(Function, [&] {
    Executor &Call = executorOf(Handle);
    size_t First = Among == Side::Outputs ? Call.NumInputs : 0;
    size_t End = Among == Side::Inputs ? Call.NumInputs : Call.Operands.size();
    std::vector<std::pair<std::string, const aclTensor *>> Counted;
    for (size_t At = First; At != End; ++At)
      if (!Member || At - First == Index)
        for (CallTensor &Each : Call.Operands[At].Tensors)
          Counted.emplace_back(Call.Operands[At].Defined->Name, Each.Original);
    if (Member.value_or(Index) >= Counted.size())
      throw AclnnFailure{ACLNN_ERR_PARAM_INVALID,
                         "the call has no tensor with that index"};

    // An input and the output of its name are one tensor.
    const auto &[Name, Moved] = Counted[Member.value_or(Index)];
    for (CallOperand &Operand : Call.Operands)
      for (CallTensor &Each : Operand.Tensors)
        if (Operand.Defined->Name == Name && Each.Original == Moved)
          Each.View.Storage = Storage;
  });
}

aclnnStatus aclSetInputTensorAddr(aclOpExecutor *Handle, size_t Index,
                                  aclTensor *, void *Storage) {
  return move(__func__, Handle, Side::Inputs, Index, std::nullopt, Storage);
}

aclnnStatus aclSetOutputTensorAddr(aclOpExecutor *Handle, size_t Index,
                                   aclTensor *, void *Storage) {
  return move(__func__, Handle, Side::Outputs, Index, std::nullopt, Storage);
}

aclnnStatus aclSetTensorAddr(aclOpExecutor *Handle, size_t Index, aclTensor *,
                             void *Storage) {
  return move(__func__, Handle, Side::Both, Index, std::nullopt, Storage);
}

aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor *Handle, size_t Index,
                                         size_t Member, aclTensorList *,
                                         void *Storage) {
  return move(__func__, Handle, Side::Inputs, Index, Member, Storage);
}

aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor *Handle, size_t Index,
                                          size_t Member, aclTensorList *,
                                          void *Storage) {
  return move(__func__, Handle, Side::Outputs, Index, Member, Storage);
}

aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor *Handle, size_t Index,
                                    size_t Member, aclTensorList *,
                                    void *Storage) {
  return move(__func__, Handle, Side::Both, Index, Member, Storage);
}
