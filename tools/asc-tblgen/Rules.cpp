//===- Rules.cpp - What is said of functions by their names ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Records.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Error.h"

using namespace asc;
using namespace asc::tblgen;
using namespace llvm;

namespace {
/// The records of each function's name.
using Index = StringMap<std::vector<Intrinsic *>>;
} // namespace

static const Chip &chipOf(const Record *Def) {
  return *findChip(Def->getValueAsInt("Arch"));
}

static unsigned bitOf(const Chip &C) { return 1U << (&C - Chips); }

/// Whether \p I is one of the forms that \p Rule speaks of.
static bool hasForm(const Record &Rule, const Intrinsic &I) {
  auto Has = [&](StringRef Wanted) {
    return any_of(I.Params, [&](const Param &P) {
      std::string Whole = (P.Type + " " + P.Name).str();
      return Wanted == P.Name || Wanted == Whole ||
             (isUpper(Wanted.front()) && StringRef(Whole).contains(Wanted));
    });
  };
  return all_of(Rule.getValueAsListOfStrings("With"), Has) &&
         none_of(Rule.getValueAsListOfStrings("Without"), Has);
}

/// Calls \p Apply for each rule of the class \p Kind, with each of its chips
/// and records. It returns whether the rule concerns that record.
static void forEachRuling(
    const RecordKeeper &Records, StringRef Kind, const Index &ByName,
    function_ref<bool(const Record &, const Chip &, Intrinsic &)> Apply) {
  std::vector<const Record *> Rules = Records.getAllDerivedDefinitions(Kind);
  sort(Rules, LessRecordByID());
  for (const Record *Rule : Rules)
    for (StringRef Name : Rule->getValueAsListOfStrings("Names")) {
      bool IsUsed = false;
      for (Intrinsic *I : ByName.lookup(Name))
        if (hasForm(*Rule, *I))
          for (const Record *Def : Rule->getValueAsListOfDefs("OnChips"))
            IsUsed |= Apply(*Rule, chipOf(Def), *I);
      if (!IsUsed)
        PrintFatalError(Rule, "the rule fits no form of '" + Name + "'");
    }
}

/// The element types that the `Offers` \p Rule gives \p I on \p Target.
static std::vector<StringRef>
offeredTypes(const Record &Rule, const Chip &Target, const Intrinsic &I) {
  std::vector<StringRef> Types = Rule.getValueAsListOfStrings("Types");
  if (!Types.empty())
    return Types;
  Types = I.Types;
  std::vector<StringRef> Lacked = Rule.getValueAsListOfStrings("Lacks");
  if (!Target.TakesBFloat16)
    Lacked.emplace_back("bfloat16_t");
  erase_if(Types, [&](StringRef Entry) {
    return is_contained(Lacked, Entry) ||
           any_of(split(Entry, '/'),
                  [&](StringRef Type) { return is_contained(Lacked, Type); });
  });
  return Types;
}

static bool offer(const Record &Rule, const Chip &Target, Intrinsic &I) {
  if (!I.isOn(chipOf(Rule.getValueAsDef("Like"))) ||
      Rule.getValueAsBit("InLibrary") !=
          I.Header->getValueAsString("Path").starts_with("adv_api/"))
    return false;
  std::vector<StringRef> Types = offeredTypes(Rule, Target, I);
  if (Types.empty() && !I.Types.empty())
    return true;
  I.ChipMask |= bitOf(Target);
  ChipRuling &Ruling = I.Rulings[&Target - Chips];
  Ruling.IsOffered = true;
  Ruling.Types = Types == I.Types ? std::vector<StringRef>() : Types;
  return true;
}

static void findNamesakes(ArrayRef<Intrinsic *> OfOneName) {
  auto AreAlike = [](const Param &A, const Param &B) {
    return A.Name == B.Name && A.Type == B.Type && A.Memory == B.Memory;
  };
  for (Intrinsic *I : OfOneName)
    for (const Intrinsic *Other : OfOneName) {
      if (Other->Namespace != I->Namespace)
        continue;
      I->NameMask |= Other->ChipMask;
      if (llvm::equal(I->Params, Other->Params, AreAlike))
        I->FormMask |= Other->ChipMask;
    }
}

void tblgen::applyRules(const RecordKeeper &Records,
                        MutableArrayRef<Intrinsic> Intrinsics) {
  Index ByName;
  for (Intrinsic &I : Intrinsics)
    ByName[I.Name].push_back(&I);

  forEachRuling(Records, "Offers", ByName, offer);
  forEachRuling(Records, "Restricts", ByName,
                [](const Record &Rule, const Chip &Target, Intrinsic &I) {
                  if (I.isOn(Target))
                    append_range(I.Rulings[&Target - Chips].Constraints,
                                 constraintsOf(Rule));
                  return I.isOn(Target);
                });
  forEachRuling(Records, "Advises", ByName,
                [](const Record &Rule, const Chip &Target, Intrinsic &I) {
                  I.Rulings[&Target - Chips].Advice =
                      Rule.getValueAsString("Advice");
                  return !I.isOn(Target);
                });
  auto Mark = [&](StringRef Kind, unsigned Intrinsic::*Mask) {
    forEachRuling(Records, Kind, ByName,
                  [&](const Record &, const Chip &Target, Intrinsic &I) {
                    I.*Mask |= I.ChipMask & bitOf(Target);
                    return true;
                  });
  };
  Mark("UsesReservedUB", &Intrinsic::ReservedUBMask);
  Mark("NeedsSharedCore", &Intrinsic::SharedCoreMask);
  Mark("ChecksTypesWhenRun", &Intrinsic::LateTypesMask);

  for (const auto &OfOneName : ByName)
    findNamesakes(OfOneName.second);
}
