//===- HostFaults.cpp - Faults of the host's processor --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/HostFaults.h"
#include "Core/Launch.h"
#include "Core/Worker.h"

#include <csignal>
#include <mutex>
#include <utility>

using namespace asc;
using namespace asc::runtime;

static struct sigaction Previous[NSIG];
static std::atomic<bool (*)(uint64_t)> HostHandler{nullptr};

/// Reports the \p Signal of the \p Running task, whose line is not known.
[[noreturn]] static void failWith(int Signal, const Task &Running) {
  emu::instruction().Where = Running.Owner.TheLaunch.Kernel.Definition;
  emu::enter("the kernel", Pipe::Scalar);
  // An optimised loop over threads does not keep `threadIdx.x` up to date.
  const char *Caveat =
      Running.InThread && !Running.Owner.TheLaunch.Statics.IsChecked
          ? "\nwithout checks, it may be any thread of that row along x"
          : "";
  // The compiler leaves no code for such a path, so it runs into padding.
  if (Signal == SIGTRAP)
    emu::fail(
        emu::Fault::Uninitialized,
        "has undefined behaviour, such as a branch on a variable that was "
        "never set, or a missing 'return'\n"
        "a debugger stops at the line%s",
        Caveat);
  if (Signal == SIGFPE)
    emu::fail(emu::Fault::ArgumentRange,
              "an integer division has a divisor of 0, or overflows%s", Caveat);
  emu::fail(emu::Fault::OutOfBounds,
            "overflows its stack, or follows a wild pointer or index\n"
            "a debugger stops at the line%s",
            Caveat);
}

void __asc_division_fault() { failWith(SIGFPE, *Worker::runningTask()); }

static void handleFault(int Signal, siginfo_t *Info, void * /*Context*/) {
  Task *Running = Worker::runningTask();
  bool WasSent = Info->si_code <= 0;
  auto Address = reinterpret_cast<uint64_t>(Info->si_addr);
  if (auto *Handler = HostHandler.load();
      Handler && !Running && !WasSent && Signal == SIGSEGV && Handler(Address))
    return;
  if (!Running || WasSent) {
    // An instruction that has faulted does so again on return.
    sigaction(Signal, &Previous[Signal], nullptr);
    if (WasSent || Signal == SIGTRAP)
      raise(Signal);
    return;
  }

  // It may be the launch's first use of a guarded allocation.
  if (Signal == SIGSEGV &&
      std::exchange(Running->LastFault, Address) != Address &&
      Running->Owner.TheLaunch.findRegion(Address))
    return;
  failWith(Signal, *Running);
}

namespace {
/// Where the handler runs, since the task's own stack may be full.
class SignalStack {
public:
  SignalStack() {
    stack_t Existing{};
    sigaltstack(nullptr, &Existing);
    if (!(Existing.ss_flags & SS_DISABLE))
      return;
    Memory.resize(size_t{64} << 10);
    stack_t Own{Memory.data(), 0, Memory.size()};
    sigaltstack(&Own, nullptr);
  }

  ~SignalStack() {
    stack_t None{nullptr, SS_DISABLE, 0};
    if (!Memory.empty())
      sigaltstack(&None, nullptr);
  }

  SignalStack(const SignalStack &) = delete;
  SignalStack &operator=(const SignalStack &) = delete;

private:
  std::vector<char> Memory;
};
} // namespace

void runtime::catchFaults() {
  static thread_local SignalStack OfThisThread;
  [[maybe_unused]] static const bool IsInstalled = [] {
    struct sigaction Action{};
    Action.sa_sigaction = handleFault;
    // A report leaves the handler without returning, so nothing may be blocked.
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (int Signal : {SIGSEGV, SIGBUS, SIGFPE, SIGTRAP})
      sigaction(Signal, &Action, &Previous[Signal]);
    return true;
  }();
}

void runtime::catchHostFaults(bool (*Handler)(uint64_t Address)) {
  HostHandler = Handler;
  catchFaults();
}
