//===- ExtremumChecker.cpp - Results that are read too early --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checkers/Checkers.h"
#include "Core/Faults.h"
#include "Core/Launch.h"
#include "Models/Ordering.h"

using namespace asc;
using namespace asc::runtime;

namespace {
/// Scalar code reads the register of a search at once, whatever V is doing.
class ExtremumChecker : public Observer {
public:
  explicit ExtremumChecker(const Ordering &Order) : Order(Order) {}

  void onExtremum(Core &By, const Instruction &Instr,
                  const ExtremumEvent &Event) override {
    unsigned Vector = trackOf(By, Pipe::Vector);
    Search &Last = Searches[By.IndexInBlock];
    // The vendor's compiler may order scalar code after a call on tensors.
    if (Event.How == emu::Access::Write)
      Last = Event.ViaTensor && By.TheLaunch.Kernel.AutoSync
                 ? Search{}
                 : Search{Instr, Order.epochOf(Vector)};
    else if (Order.clockOf(trackOf(By, Pipe::Scalar))[Vector] < Last.Epoch)
      reportPair(emu::Fault::PipeRace,
                 format("reads the result of %s, which may not have finished\n"
                        "to order them, put a flag from V to S between them",
                        toString(Last.Instr).c_str()),
                 Last.Instr);
  }

private:
  struct Search {
    Instruction Instr{};
    int32_t Epoch = 0;
  };

  const Ordering &Order;
  std::array<Search, MaxCoresPerBlock> Searches;
};
} // namespace

void runtime::addExtremumChecker(Block &Watched, const Models &Known) {
  if (Known.Order)
    Watched.Observers.add<ExtremumChecker>({Topic::Extrema}, *Known.Order);
}
