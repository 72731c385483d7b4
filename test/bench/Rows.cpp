//===- Rows.cpp - Times the operations on rows, and prints their table ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rows.h"
#include "Bench.h"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <set>
#include <vector>

using namespace bench;

static constexpr uint32_t ShortRow = 64;
static constexpr const char *Operations[] = {"add", "softmax", "norm", "cast"};
static constexpr const char *Elements[] = {"float", "half", "bfloat16"};

static std::string titleOf(RowOperation Operation, RowElement Element) {
  return std::string(Operations[static_cast<size_t>(Operation)]) + "/" +
         Elements[static_cast<size_t>(Element)];
}

static std::string nameOf(const std::string &Title, const std::string &Style,
                          uint32_t Length) {
  return "rows/" + Title + "/" + std::to_string(Length) + "/" + Style;
}

/// Numbers from 1 to 2 that every element type holds exactly.
static void *makeInput(RowElement Element, uint32_t Step) {
  void *Array = allocate(SharedCount * (Element == RowElement::Float ? 4 : 2));
  for (uint32_t Index = 0; Index != SharedCount; ++Index) {
    uint32_t Fraction = Index * Step % 127;
    if (Element == RowElement::Float)
      static_cast<uint32_t *>(Array)[Index] = 0x3F800000 | Fraction << 16;
    else
      static_cast<uint16_t *>(Array)[Index] = Element == RowElement::Half
                                                  ? 0x3C00 | Fraction << 3
                                                  : 0x3F80 | Fraction;
  }
  return Array;
}

static void *inputOf(RowElement Element, uint32_t Step) {
  static std::map<std::pair<RowElement, uint32_t>, void *> Made;
  void *&Array = Made[{Element, Step}];
  return Array ? Array : Array = makeInput(Element, Step);
}

/// Whether positive numbers differ by at most \p Units in their last place.
template <typename Bits>
static bool areClose(const void *A, const void *B, int64_t Units) {
  for (uint32_t Index = 0; Index != CachedCount; ++Index)
    if (std::abs(int64_t{static_cast<const Bits *>(A)[Index]} -
                 static_cast<const Bits *>(B)[Index]) > Units)
      return false;
  return true;
}

static void timeOne(const std::string &Name, RowOperation Operation,
                    RowElement Element, RowFunction Run, uint32_t Length) {
  Timed Registered(Name, [=]() -> Work {
    void *X = inputOf(Element, 5), *Y = inputOf(Element, 11),
         *Z = sharedFloats(2);
    std::vector<float> Expected(CachedCount);
    loopFor(Operation, Element)(X, Y, Expected.data(), Length, CachedCount);
    std::memset(Z, 0, CachedCount * sizeof(float));
    Run(X, Y, Z, Length, CachedCount);
    // Sums are taken in another order.
    require((Element == RowElement::Float) != (Operation == RowOperation::Cast)
                ? areClose<uint32_t>(Z, Expected.data(), 32)
                : areClose<uint16_t>(Z, Expected.data(), 1),
            Name);
    uint32_t Count = Length == ShortRow ? SharedCount / 32 : SharedCount;
    return [=] { Run(X, Y, Z, Length, Count); };
  });
}

void bench::timeRows(const std::string &Style, const std::string &Variant,
                     RowOperation Operation, RowElement Element,
                     RowFunction Kernel) {
  static std::set<std::string> WithLoop;
  std::string Title = titleOf(Operation, Element);
  if (WithLoop.insert(Title).second)
    timeOne(nameOf(Title, "loop", LongestRow), Operation, Element,
            loopFor(Operation, Element), LongestRow);
  for (uint32_t Length : {LongestRow, ShortRow})
    timeOne(nameOf(Title, Style, Length) + Variant, Operation, Element, Kernel,
            Length);
}

/// The three ratios of one style of kernel. Those that miss their bar are bold.
static std::string cellOf(const std::string &Title, const std::string &Style) {
  std::string Long = nameOf(Title, Style, LongestRow),
              Short = nameOf(Title, Style, ShortRow);
  auto Part = [](const std::string &Work, const std::string &Baseline,
                 double Bar) -> std::string {
    double Ratio = secondsOf(Work) / secondsOf(Baseline);
    char Text[32];
    std::snprintf(Text, sizeof(Text), Ratio > Bar ? "**%.2f**" : "%.2f", Ratio);
    return std::isnan(Ratio) ? "-" : Text;
  };
  return Part(Long + "/unchecked", nameOf(Title, "loop", LongestRow), 3) +
         " / " + Part(Long + "/checked", Long + "/unchecked", 1.5) + " / " +
         Part(Short + "/checked", Short + "/unchecked", 6);
}

void bench::printRows() {
  const char *Head =
      "\n| Operation | Type | Loop, ms | UB | `TQue` | Registers |\n"
      "|---|---|---|---|---|---|\n";
  for (const char *Operation : Operations)
    for (const char *Element : Elements) {
      std::string Title = std::string(Operation) + "/" + Element;
      double Loop = secondsOf(nameOf(Title, "loop", LongestRow));
      if (std::isnan(Loop))
        continue;
      std::printf("%s| %s | %s | %.3g | %s | %s | %s |\n", Head, Operation,
                  Element, Loop * 1e3, cellOf(Title, "ub").c_str(),
                  cellOf(Title, "queues").c_str(),
                  cellOf(Title, "registers").c_str());
      Head = "";
    }
}
