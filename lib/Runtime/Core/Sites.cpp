//===- Sites.cpp - The sites of a function for each caller ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// lib/CodeGen/CallStacks.cpp says why a function has several copies of them.
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/ABI.h"

#include <mutex>
#include <vector>

using namespace asc;
using abi::Site;

namespace {
/// One of the functions that a site has called. It is never freed, since a
/// report may point to it.
struct Callee {
  const Site *Table, *Sites;
  const Callee *Next;
  std::vector<Site> Copies = {};
};
} // namespace

static const Callee *calleesOf(const Site &Caller) {
  return static_cast<const Callee *>(
      __atomic_load_n(&Caller.Callees, __ATOMIC_ACQUIRE));
}

static const Site *findSites(const Site *Table, const Site &Caller) {
  for (const Callee *Each = calleesOf(Caller); Each; Each = Each->Next)
    if (Each->Table == Table)
      return Each->Sites;
  return nullptr;
}

/// The same call further out in a recursion, or null.
static const Site *outerCall(const Site &Call) {
  const Site *Outer = Call.Caller;
  while (Outer &&
         !(abi::isSameLine(Outer, &Call) && Outer->Function == Call.Function))
    Outer = Outer->Caller;
  return Outer;
}

static const Site *addSites(const Site *Table, uint64_t Count,
                            const Site &Caller) {
  if (const Site *Known = findSites(Table, Caller))
    return Known;
  auto *New = new Callee{Table, nullptr, calleesOf(Caller)};
  // A stack has each call once, or a recursion would need copies without end.
  if (const Site *Outer = outerCall(Caller)) {
    New->Sites = addSites(Table, Count, *Outer);
  } else {
    New->Copies.assign(Table, Table + Count);
    New->Sites = New->Copies.data();
    for (Site &Each : New->Copies) {
      // One that has a caller is in a function that was inlined.
      Each.Caller = Each.Caller ? New->Sites + (Each.Caller - Table) : &Caller;
      Each.Callees = nullptr;
    }
  }
  __atomic_store_n(&Caller.Callees, New, __ATOMIC_RELEASE);
  return New->Sites;
}

[[gnu::noinline]] static const Site *
addSitesAlone(const Site *Table, uint64_t Count, const Site &Caller) {
  static std::mutex Mutex;
  std::scoped_lock Lock(Mutex);
  return addSites(Table, Count, Caller);
}

const Site *__asc_sites(const Site *Table, uint64_t Count, const Site *Caller) {
  if (!Caller || !Caller->Function)
    return Table;
  const Site *Known = findSites(Table, *Caller);
  return Known ? Known : addSitesAlone(Table, Count, *Caller);
}
