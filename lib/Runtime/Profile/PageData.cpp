//===- PageData.cpp - What only the page shows of a launch ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profile/Document.h"
#include "Support/Format.h"
#include "Support/TextFile.h"

using namespace asc;
using namespace asc::runtime;
using namespace asc::runtime::profile;

/// A few rounds of the line that keeps the busiest pipe busy for longest.
static std::pair<double, double> chooseWindow(const Schedule &Timed) {
  constexpr size_t Rounds = 6;
  const Recording &Of = Timed.Of;
  auto [Kind, Busiest] = Timed.bottleneck();
  unsigned Core = Kind == CoreKind::Cube ? 0 : Of.Recorded.Kernel.CubeCores;
  std::map<SourceLine, std::pair<double, std::vector<double>>> ByLine;
  double End = 0;
  for (const Slice &Each : Timed.Sample) {
    const Operation &Op = Of.operationOf(Each.Taken);
    End = std::max(End, Each.End);
    if (Op.OnPipe == Busiest && Each.Taken.Core == Core) {
      ByLine[Op.Where].first += Each.End - Each.Start;
      ByLine[Op.Where].second.push_back(Each.Start);
    }
  }
  auto Longest = std::max_element(
      ByLine.begin(), ByLine.end(),
      [](const auto &A, const auto &B) { return A.second < B.second; });
  if (Longest == ByLine.end() || Longest->second.second.size() <= Rounds + 2)
    return {0, End};
  const std::vector<double> &Starts = Longest->second.second;
  size_t Length = Of.numCores() > 1 || Kind == CoreKind::Cube
                      ? std::min(4 * Rounds, Starts.size() - 2)
                      : Rounds;
  size_t First = std::min(Length, (Starts.size() - Length - 1) / 2);
  return {Starts[First], Starts[First + Length]};
}

static Json describeWindow(const Schedule &Timed) {
  constexpr size_t MaxSlices = 800;
  const Recording &Of = Timed.Of;
  auto [Start, End] = chooseWindow(Timed);
  std::vector<Slice> Shown;
  for (const Slice &Each : Timed.Sample)
    if (Each.End > Start && Each.Start < End)
      Shown.push_back(Each);
  std::stable_sort(
      Shown.begin(), Shown.end(),
      [](const Slice &A, const Slice &B) { return A.Start < B.Start; });
  if (Shown.size() > MaxSlices) {
    End = Shown[MaxSlices].Start;
    Shown.resize(MaxSlices);
  }

  auto Microseconds = [&](double Cycles) {
    return rounded(Of.On.microseconds(Cycles), 6);
  };
  Json Slices = Json::array();
  for (const Slice &Each : Shown) {
    const Operation &Op = Of.operationOf(Each.Taken);
    unsigned Core = Each.Taken.Core, Cubes = Of.Recorded.Kernel.CubeCores;
    Slices.push_back({Core < Cubes ? "cube" : format("vector %u", Core - Cubes),
                      pipeName(Op.OnPipe), Microseconds(Each.Start),
                      Microseconds(Each.End), Op.Name,
                      toString(SourceLine(Op.Where))});
  }
  return {{"start_us", Microseconds(Start)},
          {"end_us", Microseconds(End)},
          {"slices", std::move(Slices)}};
}

/// The lines of \p Source near those that are \p Wanted, each with its number.
static Json readAround(const abi::Site &Source,
                       const std::set<uint64_t> &Wanted) {
  constexpr uint64_t Context = 6;
  constexpr size_t MaxLength = 240;
  std::vector<std::string> Texts =
      readSource(Source, *Wanted.rbegin() + Context);
  Json Lines = Json::array();
  for (uint64_t Number = 1; Number <= Texts.size(); ++Number)
    if (auto Next = Wanted.lower_bound(Number - std::min(Number, Context));
        Next != Wanted.end() && *Next <= Number + Context)
      Lines.push_back({Number, Texts[Number - 1].substr(0, MaxLength)});
  for (auto Lost = Wanted.upper_bound(Texts.size()); Lost != Wanted.end();
       ++Lost)
    Lines.push_back({*Lost, nullptr});
  return Lines;
}

/// A site in each file that the profile may name.
static std::map<std::string_view, const abi::Site *>
findSources(const Recording &Of) {
  std::map<std::string_view, const abi::Site *> Sources;
  auto Add = [&](const abi::Site *Where) {
    for (; Where; Where = Where->Caller)
      Sources.emplace(Where->File, Where);
  };
  for (const std::unique_ptr<Operation> &Op : Of.Operations)
    Add(Op->Where);
  for (const Operand &Each : Of.Operands)
    Add(Each.Where);
  for (const auto &[Key, Each] : Of.Buffers)
    Add(Each.Where);
  Add(Of.Recorded.Kernel.Definition);
  return Sources;
}

Json profile::describeForPage(Json Described, const Schedule *Timed) {
  if (!Timed)
    return Described;
  if (Timed->Of.On.HasFigures)
    Described["window"] = describeWindow(*Timed);
  std::map<std::string, std::set<uint64_t>> Wanted;
  for (const char *List : {"lines", "advice"})
    for (const Json &Each : Described[List])
      Wanted[Each["file"]].insert(Each["line"].get<uint64_t>());
  Json Sources = Json::array();
  for (auto [File, Source] : findSources(Timed->Of))
    if (auto Lines = Wanted.find(std::string(File)); Lines != Wanted.end())
      Sources.push_back(
          {{"file", File}, {"lines", readAround(*Source, Lines->second)}});
  Described["sources"] = std::move(Sources);
  return Described;
}
