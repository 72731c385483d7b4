//===- AllocationNames.cpp - What the user calls an allocation ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/AllocationNames.h"
#include "Host/Process.h"

using namespace asc;
using namespace asc::runtime;

namespace {
struct Names {
  /// Never destroyed, since a static destructor may free a tensor.
  static Names &get() {
    static auto *All = new Names;
    return *All;
  }

  std::mutex Mutex;
  std::multimap<uint64_t, const std::string *> ByNumber;
};
} // namespace

uint64_t emu::allocationNumber(const void *Address) {
  std::optional<Region> In =
      theDevice().memory().find(reinterpret_cast<uint64_t>(Address));
  return In ? In->Number : 0;
}

emu::AllocationName::AllocationName(const void *Address, std::string Text)
    : Number(allocationNumber(Address)), Text(std::move(Text)) {
  std::scoped_lock Lock(Names::get().Mutex);
  Names::get().ByNumber.emplace(Number, &this->Text);
}

emu::AllocationName::~AllocationName() {
  Names &All = Names::get();
  std::scoped_lock Lock(All.Mutex);
  auto Own = All.ByNumber.lower_bound(Number);
  while (Own->second != &Text)
    ++Own;
  All.ByNumber.erase(Own);
}

void runtime::addAllocationNames(Report &R) {
  Names &All = Names::get();
  std::scoped_lock Lock(All.Mutex);
  for (uint64_t Number : R.Allocations) {
    std::string Joined;
    for (auto [Each, End] = All.ByNumber.equal_range(Number); Each != End;
         ++Each)
      Joined += (Joined.empty() ? "" : ", and ") + *Each->second;
    if (!Joined.empty())
      R.Lines.push_back(
          format("GM allocation %lu is %s", Number, Joined.c_str()));
  }
}
