//===- Faults.cpp - Reports of the running task ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Settings.h"
#include "Core/Worker.h"

#include <sstream>

using namespace asc;
using namespace asc::runtime;

Report runtime::beginReport(emu::Fault Kind) {
  const Task &Running = Worker::current().running();
  return {Kind, Running.Owner.TheLaunch.Kernel.Name, Running.name(), {}, {}};
}

static Report describeFault(emu::Fault Kind, const std::string &Message) {
  Report R = beginReport(Kind);
  R.Places = {__asc_context.Where};
  R.Lines = {format("%s at %s", emu::Current.Intrinsic,
                    toString(__asc_context.Where).c_str())};
  std::istringstream Lines(Message);
  for (std::string Line; std::getline(Lines, Line);)
    R.Lines.push_back(Line);
  return R;
}

[[noreturn]] static void stop(Failure What) {
  Worker &W = Worker::current();
  const Block &B = W.running().Owner.TheBlock;
  if (B.Rehearsal)
    std::longjmp(*B.Rehearsal, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
  B.TheLaunch.fail(B, std::move(What));
  W.abandon();
}

void runtime::fail(Report R) { stop(std::move(R)); }

void runtime::report(Report R) {
  const Block &B = Core::current().TheBlock;
  if (B.Rehearsal || isSuppressed(R))
    return;
  if (settings().HaltOnError)
    stop(std::move(R));
  B.TheLaunch.keep(B.Index, std::move(R));
}

void emu::report(Fault Kind, const char *Format, ...) {
  if (!Core::current().TheBlock.isFirstReport(Kind, __asc_context.Where))
    return;
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Message = formatList(Format, Arguments);
  va_end(Arguments);
  runtime::report(describeFault(Kind, Message));
}

void emu::fail(Fault Kind, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Message = formatList(Format, Arguments);
  va_end(Arguments);
  stop(describeFault(Kind, Message));
}

void __asc_assert_fail(const char *Condition, const char *File, unsigned Line,
                       const char *Function) {
  const Task &Running = Worker::current().running();
  stop(Trap{Running.Owner.Kind,
            format("[ASSERT] %s:%u: %s: Assertion `%s' failed in %s.", File,
                   Line, Function, Condition, Running.name().c_str())});
}
