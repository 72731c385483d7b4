//===- Trace.cpp - Lists what a core does ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Core.h"
#include "Core/Report.h"

using namespace asc;
using namespace asc::runtime;

namespace {
class Tracer : public Observer {
public:
  void onAccess(const Touch &T) override {
    const emu::Footprint &Bytes = T.Given;
    emu::Operand Start = resolve(T.By, Bytes.Start);
    std::string Text =
        format("%s %s %s%s %s %lu bytes", pipeName(emu::Current.OnPipe),
               verbOf(T.How), Start.ViaTensor ? "tensor " : "", Start.Name,
               describeAddress(Start).c_str(), Bytes.PieceBytes);
    for (const emu::Footprint::Dimension &D : Bytes.Dimensions)
      if (D.Count != 1)
        Text += format(" x%lu stride %ld", D.Count, D.Stride);
    if (Bytes.Mask) {
      Text += " mask";
      for (uint32_t Block : Bytes.Mask->Blocks)
        Text += format(" %x", Block);
    }
    write(T.By, Text);
  }

  void onSync(Core &By, const SyncEvent &Event) override {
    if (Event.TheKind == SyncEvent::CleanCache)
      return;
    static constexpr const char *Names[] = {
        "barrier",        "set", "wait", "lock", "unlock", "cross-core set",
        "cross-core wait"};
    std::string Text =
        format("%s %s", Names[Event.TheKind], pipeName(Event.From));
    if (Event.To != Event.From)
      Text += format("->%s", pipeName(Event.To));
    if (Event.TheKind != SyncEvent::Barrier)
      Text += format(" id %u", Event.Id);
    write(By, Text);
  }

private:
  static void write(Core &Watched, const std::string &Text) {
    Watched.Output += format("trace: %s: %s: %s: %s\n", Watched.name().c_str(),
                             toString(__asc_context.Where).c_str(),
                             emu::Current.Intrinsic, Text.c_str());
  }
};
} // namespace

std::unique_ptr<Observer> runtime::createTracer() {
  return std::make_unique<Tracer>();
}
