//===- Pipes.cpp - The pipes of a core, and their stalls ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/Pipes.h"
#include "Core/Report.h"

#include <utility>

using namespace asc;
using namespace asc::runtime;

void runtime::failOnPipe(Pipe Which) {
  if (Which == Pipe::All)
    emu::fail(emu::Fault::ArgumentRange,
              "the pipe is PIPE_ALL; it must be a single pipe");
  emu::fail(emu::Fault::ArgumentRange, "%u is not the number of a pipe",
            static_cast<unsigned>(Which));
}

Stalls::Handle Stalls::add(Pipe Which, Resolver Resolve) {
  if (!std::exchange(HasGate, true))
    Core::current().addGate([this] {
      settle(emu::Current.OnPipe);
      HasGate = !Pending.empty();
      return HasGate;
    });
  return Pending.insert(
      Pending.end(),
      {Which, std::move(Resolve), emu::Current.Intrinsic, __asc_context.Where});
}

void Stalls::resolve(Pipe Which, bool AtEnd) {
  const char *Intrinsic = emu::Current.Intrinsic;
  const abi::Site *Where = __asc_context.Where;
  for (auto It = Pending.begin(); It != Pending.end();) {
    if (Which != Pipe::All && Which != It->Stalled) {
      ++It;
      continue;
    }
    emu::Current.Intrinsic = It->Intrinsic;
    __asc_context.Where = It->Where;
    It->Resolve(AtEnd ? "the end of the kernel"
                      : format("%s at %s", Intrinsic, toString(Where).c_str()));
    It = Pending.erase(It);
  }
  emu::Current.Intrinsic = Intrinsic;
  __asc_context.Where = Where;
}
