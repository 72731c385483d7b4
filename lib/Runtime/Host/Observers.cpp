//===- Observers.cpp - The choice of observers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Observers.h"
#include "Checkers/Checkers.h"
#include "Checkers/DeviceCheckers.h"
#include "Core/Launch.h"
#include "Host/Timing.h"
#include "Support/Settings.h"
#include "Tracing/Trace.h"

using namespace asc;
using namespace asc::runtime;

namespace {
class StandardObservers : public DeviceObserver {
public:
  explicit StandardObservers(std::shared_ptr<const GlobalShadows> Shadows)
      : Shadows(std::move(Shadows)) {}

  void onBlockStart(Block &Started) override {
    // The trace comes first, so that it shows the access which is reported.
    if (settings().Trace)
      addTracer(Started);
    const Models Known = addModels(Started, Shadows.get());
    if (!Started.TheLaunch.Statics.IsChecked)
      return;
#define CHECKER(Name) add##Name##Checker(Started, Known);
#include "Checkers/Checkers.def"
  }

private:
  std::shared_ptr<const GlobalShadows> Shadows;
};
} // namespace

void runtime::addStandardObservers(Device &To) {
  auto Shadows = std::make_shared<GlobalShadows>();
  To.addObserver(std::make_unique<StandardObservers>(Shadows));
  To.addObserver(createStreamChecker(To.memory()));
  To.addObserver(createHostCopyChecker(To.memory(), *Shadows));
  To.addObserver(createTimingObserver(To));
}
