//===- Rows.cpp - Times the operations on rows, and prints their table ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rows.h"
#include "Bench.h"

#include <cmath>
#include <cstdio>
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
static void *makeInput(RowElement Element, uint32_t Step, Side For) {
  auto Make = [&](auto One, unsigned Shift) -> void * {
    std::vector<decltype(One)> Numbers(SharedCount);
    for (uint32_t Index = 0; Index != SharedCount; ++Index)
      Numbers[Index] = One | Index * Step % 127 << Shift;
    return upload(array<decltype(One)>(SharedCount, For), Numbers);
  };
  return Element == RowElement::Float  ? Make(uint32_t{0x3F800000}, 16)
         : Element == RowElement::Half ? Make(uint16_t{0x3C00}, 3)
                                       : Make(uint16_t{0x3F80}, 0);
}

static void *inputOf(RowElement Element, uint32_t Step, Side For) {
  static std::map<std::tuple<RowElement, uint32_t, Side>, void *> Made;
  void *&Array = Made[{Element, Step, For}];
  return Array ? Array : Array = makeInput(Element, Step, For);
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
                    RowElement Element, RowFunction Run, uint32_t Length,
                    Side For) {
  Timed Registered(Name, [=]() -> Work {
    void *X = inputOf(Element, 5, For), *Y = inputOf(Element, 11, For);
    float *Z = upload(sharedFloats(2, For), std::vector<float>(CachedCount));
    std::vector<float> Expected(CachedCount);
    loopFor(Operation, Element)(inputOf(Element, 5, Side::Host),
                                inputOf(Element, 11, Side::Host),
                                Expected.data(), Length, CachedCount);
    Run(X, Y, Z, Length, CachedCount);
    std::vector<float> Found = download(Z, CachedCount);
    // Sums are taken in another order.
    require((Element == RowElement::Float) != (Operation == RowOperation::Cast)
                ? areClose<uint32_t>(Found.data(), Expected.data(), 32)
                : areClose<uint16_t>(Found.data(), Expected.data(), 1),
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
            loopFor(Operation, Element), LongestRow, Side::Host);
  for (uint32_t Length : {LongestRow, ShortRow})
    timeOne(nameOf(Title, Style, Length) + Variant, Operation, Element, Kernel,
            Length, Side::Device);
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
