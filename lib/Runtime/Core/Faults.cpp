//===- Faults.cpp - Reports of the running task ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Core/Worker.h"
#include "Report/Suppressions.h"
#include "Support/Settings.h"

#include <sstream>

using namespace asc;
using namespace asc::runtime;

Report runtime::beginReport(emu::Fault Kind) {
  const Task &Running = Worker::current().running();
  return {Kind, Running.Owner.TheLaunch.Kernel.Name, Running.name(), {}, {}};
}

Report runtime::describeFault(emu::Fault Kind, const std::string &Message) {
  Report R = beginReport(Kind);
  R.Places = {emu::instruction()};
  R.Lines = {toString(emu::instruction())};
  std::istringstream Lines(Message);
  for (std::string Line; std::getline(Lines, Line);)
    R.Lines.push_back(Line);
  return R;
}

[[noreturn]] static void stop(Failure What) {
  Worker &W = Worker::current();
  const Block &B = W.running().Owner.TheBlock;
  if (B.isReplaying())
    std::longjmp(*B.ReplayExit, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
  if (const auto *R = std::get_if<Report>(&What); R && settings().AbortOnError)
    B.TheLaunch.abortAt(B, *R);
  B.TheLaunch.fail(B, std::move(What));
  W.abandon();
}

void runtime::fail(Report R) { stop(std::move(R)); }

void runtime::report(Report R) {
  const Block &B = Core::current().TheBlock;
  if (B.isReplaying() || isSuppressed(R))
    return;
  if (settings().HaltOnError && !R.IsWarning)
    stop(std::move(R));
  B.TheLaunch.keep(B.Index, std::move(R));
}

void runtime::reportPair(emu::Fault Kind, const std::string &Message,
                         const Place &Other) {
  const abi::Site *Where = emu::instruction().Where;
  if (!Core::current().TheBlock.isFirstReport(Kind, Where))
    return;
  Report R = describeFault(Kind, Message);
  R.Places.push_back(Other);
  report(std::move(R));
}

static Report describeFaultAt(const emu::Operand &Subject, emu::Fault Kind,
                              const std::string &Message) {
  Report R = describeFault(Kind, Message);
  if (Subject.Memory == Space::Global)
    Core::current().TheLaunch.noteAllocation(R, Subject.Address);
  return R;
}

void runtime::reportAt(const emu::Operand &Subject, emu::Fault Kind,
                       const std::string &Message) {
  if (Core::current().TheBlock.isFirstReport(Kind, emu::instruction().Where))
    report(describeFaultAt(Subject, Kind, Message));
}

void runtime::failAt(const emu::Operand &Subject, emu::Fault Kind,
                     const std::string &Message) {
  stop(describeFaultAt(Subject, Kind, Message));
}

void runtime::failMisaligned(const emu::Operand &Subject, uint32_t Bytes) {
  failAt(Subject, emu::Fault::Misaligned,
         format("'%s' points to %s; it must be %u-byte aligned", Subject.Name,
                describeAddress(Subject).c_str(), Bytes));
}

void emu::report(Fault Kind, const char *Format, ...) {
  if (!Core::current().TheBlock.isFirstReport(Kind, emu::instruction().Where))
    return;
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Message = formatList(Format, Arguments);
  va_end(Arguments);
  runtime::report(describeFault(Kind, Message));
}

void emu::warn(Fault Kind, const char *Format, ...) {
  if (!Core::current().TheBlock.isFirstWarning(Kind, emu::instruction().Where))
    return;
  va_list Arguments;
  va_start(Arguments, Format);
  Report R = describeFault(Kind, formatList(Format, Arguments));
  va_end(Arguments);
  R.IsWarning = allowsWarnings();
  runtime::report(std::move(R));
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
