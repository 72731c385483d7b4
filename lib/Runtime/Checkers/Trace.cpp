//===- Trace.cpp - Lists what a core does ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "Core/Observer.h"
#include "Core/Report.h"

using namespace asc;
using namespace asc::runtime;

namespace {
class Tracer : public Observer {
public:
  explicit Tracer(Core &Watched) : Watched(Watched) {}

  void onAccess(const emu::Footprint &Bytes, emu::Access How) override {
    const emu::Operand &Start = Bytes.Start;
    std::string Text =
        format("%s %s %s%s %s %lu bytes", pipeName(emu::Current.OnPipe),
               How == emu::Access::Read    ? "reads"
               : How == emu::Access::Write ? "writes"
                                           : "updates",
               Start.ViaTensor ? "tensor " : "", Start.Name,
               describeAddress(Start).c_str(), Bytes.PieceBytes);
    for (const emu::Footprint::Dimension &D : Bytes.Dimensions)
      if (D.Count != 1)
        Text += format(" x%lu stride %ld", D.Count, D.Stride);
    if (Bytes.Mask) {
      Text += " mask";
      for (uint32_t Block : Bytes.Mask->Blocks)
        Text += format(" %x", Block);
    }
    write(Text);
  }

  void onSync(const SyncEvent &Event) override {
    static constexpr const char *Names[] = {
        "barrier",        "set", "wait", "lock", "unlock", "cross-core set",
        "cross-core wait"};
    std::string Text =
        format("%s %s", Names[Event.TheKind], pipeName(Event.From));
    if (Event.To != Event.From)
      Text += format("->%s", pipeName(Event.To));
    if (Event.TheKind != SyncEvent::Barrier)
      Text += format(" id %u", Event.Id);
    write(Text);
  }

private:
  void write(const std::string &Text) {
    Watched.Output += format("trace: %s: %s: %s: %s\n", Watched.name().c_str(),
                             toString(__asc_context.Where).c_str(),
                             emu::Current.Intrinsic, Text.c_str());
  }

  Core &Watched;
};
} // namespace

std::unique_ptr<Observer> runtime::createTracer(Core &Watched) {
  return std::make_unique<Tracer>(Watched);
}
