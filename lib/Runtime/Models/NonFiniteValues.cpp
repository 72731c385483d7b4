//===- NonFiniteValues.cpp - How NaNs and infinities spread ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Models/NonFiniteValues.h"
#include "Core/Launch.h"
#include "Core/Threads/Threads.h"
#include "Core/Worker.h"
#include "Support/Floats.h"

#include <algorithm>
#include <cmath>

using namespace asc;
using namespace asc::runtime;
using abi::FloatType;
using emu::ValueRole;

NonFiniteValues::NonFiniteValues(Block &Watched) : Watched(Watched) {
  followReplays(Watched, [this](const std::function<void()> &Again) {
    settle(Current.Instr.Number == emu::instruction().Number ? &Again
                                                             : nullptr);
  });
}

static uint64_t baseOf(const AccessEvent &T) {
  return isOnChip(T.Memory) ? reinterpret_cast<uint64_t>(T.Owner.base(T.Memory))
                            : 0;
}

/// The lane of the running code's own variables.
static uint64_t scalarLane() {
  const ThreadBlock *Threads = ThreadBlock::running();
  return Threads ? Threads->rank() : OriginsInRegisters::ScalarLane;
}

/// Calls \p Visit with the host address of each element in \p Bytes.
template <typename Function>
static void forEachElement(const Ranges &Bytes, uint64_t Base, FloatType Type,
                           Function Visit) {
  for (Range Piece : Bytes)
    for (uint64_t At = Piece.Begin; At + bytesOf(Type) <= Piece.End;
         At += bytesOf(Type))
      Visit(hostBytes(Base + At));
}

/// Null for GM that holds results. The launch must be locked for a workspace,
/// which its blocks share.
OriginsInMemory *NonFiniteValues::originsIn(Space Memory, uint64_t Address) {
  if (isOnChip(Memory))
    return &OnChip;
  const Region *In = Watched.TheLaunch.findRegion(Address);
  return In && In->Use == Usage::Workspace
             ? &Watched.TheLaunch.States.get<OriginsInMemory>()
             : nullptr;
}

//===----------------------------------------------------------------------===//
// Collecting operands
//===----------------------------------------------------------------------===//

/// An event that \p IsWhole makes a step by itself.
void NonFiniteValues::enter(Core &By, const Instruction &Instr, bool IsWhole) {
  if (IsWhole || Current.IsStore || Current.By != &By ||
      Current.Instr.Number != Instr.Number ||
      Current.Instr.Where != Instr.Where)
    settle();
  Current.By = &By;
  Current.Instr = Instr;
}

NonFiniteValues::Input NonFiniteValues::read(const AccessEvent &T) {
  auto Lock = Watched.TheLaunch.lock();
  Input New{T.Given.Start.Name, T.Given.Start.Floats, {}, {}};
  const OriginsInMemory *Known = originsIn(T.Memory, T.Bytes.Begin);
  // To a copy all is mere bits, whatever type its tensors have.
  bool IsCopy = T.Instr.OnPipe == Pipe::MTE2 || T.Instr.OnPipe == Pipe::MTE3;
  if (Known && (IsCopy || New.Type == FloatType::None)) {
    auto First = Known->Marks.lower_bound(hostBytes(baseOf(T) + T.Bytes.Begin)),
         End = Known->Marks.lower_bound(hostBytes(baseOf(T) + T.Bytes.End));
    if (First != End && std::none_of(First, End, [&](const auto &Entry) {
          return Entry.second.Type == New.Type;
        }))
      Current.Carried = New.Type = First->second.Type;
  }
  if (New.Type == FloatType::None)
    return New;

  forEachElement(T.Bytes.ranges(), baseOf(T), New.Type, [&](char *At) {
    if (std::isfinite(New.Values.emplace_back(loadFloat(New.Type, At))))
      return;
    Input::NonFinite &Added = New.NonFinites[New.Values.size() - 1];
    Added.Address = isOnChip(T.Memory) ? At : nullptr;
    if (Known && Known->Marks.count(At))
      Added.From = Known->Marks.at(At).From;
  });
  return New;
}

void NonFiniteValues::onAccess(const AccessEvent &T) {
  bool IsPiecemeal = T.isScalar() || T.isInVectorFunction();
  enter(T.By, T.Instr, IsPiecemeal);
  Current.TouchesGlobal |= !isOnChip(T.Memory);
  std::optional<uint64_t> Lane;
  if (T.isScalar())
    Lane = scalarLane();

  if (!T.writes()) {
    Input Loaded = read(T);
    if (!IsPiecemeal)
      return Current.Inputs.push_back(std::move(Loaded));
    for (const auto &[Index, Each] : Loaded.NonFinites)
      InRegisters.set(T.By, Lane.value_or(Index), Loaded.Values[Index],
                      Each.From);
    return;
  }

  Output &New = Current.Outputs.emplace_back(
      Output{T.Given.Start, T.Memory, T.Bytes.ranges(), baseOf(T), {}});
  if (T.Given.LeavesGarbage)
    New.Start.Floats = FloatType::None;
  Current.IsStore = IsPiecemeal;
  Current.Lane = Lane;
  if (IsPiecemeal)
    return;
  if (isOnChip(T.Memory))
    New.Before.add(T);
  Pipe OnPipe = T.Instr.OnPipe;
  Current.Computes |= T.How == emu::Access::Write &&
                      (OnPipe == Pipe::Vector || OnPipe == Pipe::Matrix ||
                       OnPipe == Pipe::Fixpipe);
  __asc_context.HasReadGarbage = 1;
}

void NonFiniteValues::onValues(Core &By, const Instruction &Instr,
                               const ValueEvent &Event) {
  enter(By, Instr, /*IsWhole=*/false);
  const std::vector<double> &Lanes = Event.Lanes;
  if (Event.Role == ValueRole::Reordering) {
    Current.Reorders = true;
    return;
  }
  if (Event.Role == ValueRole::Constant || Event.Role == ValueRole::Fill) {
    if (std::isfinite(Lanes[0]))
      return;
    if (Event.Role == ValueRole::Constant)
      return InRegisters.set(By, scalarLane(), Lanes[0], nullptr);
    return InRegisters.fill(By, Lanes[0],
                            InRegisters.find(By, scalarLane(), Lanes[0]));
  }

  // Scalar code and threads show their results on the scalar pipe.
  bool IsScalar =
      Event.Role == ValueRole::Scalar ||
      (Event.Role == ValueRole::Result && Instr.OnPipe == Pipe::Scalar);
  auto LaneOf = [&](size_t Index) { return IsScalar ? scalarLane() : Index; };

  if (Event.Role != ValueRole::Result) {
    Input &New = Current.Inputs.emplace_back(Input{nullptr, {}, Lanes, {}});
    for (size_t Index = 0; Index != Lanes.size(); ++Index)
      if (!std::isfinite(Lanes[Index]))
        New.NonFinites[Index] = {
            InRegisters.find(By, LaneOf(Index), Lanes[Index]), nullptr};
    return;
  }

  for (size_t Index = 0; Index != Lanes.size(); ++Index) {
    if (std::isfinite(Lanes[Index]))
      continue;
    std::optional<Origin> From = originInShare(Index, Lanes.size());
    if (!From)
      From = makeOrigin(Lanes[Index], Index, Lanes.size(), nullptr,
                        IsScalar ? std::nullopt : std::optional(Index));
    InRegisters.set(By, LaneOf(Index), Lanes[Index], *From);
  }
  Current = {};
}

//===----------------------------------------------------------------------===//
// Judging results
//===----------------------------------------------------------------------===//

/// The indices among \p Size elements of an operand that go into the element
/// \p Index of \p Count, if the operation maps, reduces or broadcasts in order.
static std::pair<size_t, size_t> shareOf(size_t Size, size_t Index,
                                         size_t Count) {
  size_t Begin = Index * Size / Count;
  return {Begin,
          std::max(std::min(Begin + 1, Size), (Index + 1) * Size / Count)};
}

/// None if that share of each operand is finite.
std::optional<Origin> NonFiniteValues::originInShare(size_t Index,
                                                     size_t Count) const {
  std::optional<Origin> Found;
  for (const Input &Each : Current.Inputs) {
    auto [Begin, End] = shareOf(Each.Values.size(), Index, Count);
    for (auto It = Each.NonFinites.lower_bound(Begin);
         It != Each.NonFinites.end() && It->first < End; ++It)
      Found = earlierOf(Found.value_or(nullptr), It->second.From);
  }
  return Found;
}

/// The same for all the elements, or for those of one \p Kind.
std::optional<Origin>
NonFiniteValues::originOfAny(std::optional<int> Kind) const {
  std::optional<Origin> Found;
  for (const Input &Each : Current.Inputs)
    for (const auto &[Index, Element] : Each.NonFinites)
      if (!Kind || Kind == kindOfNonFinite(Each.Values[Index]))
        Found = earlierOf(Found.value_or(nullptr), Element.From);
  return Found;
}

Origin NonFiniteValues::makeOrigin(double Value, size_t Index, size_t Count,
                                   const char *ResultName,
                                   std::optional<uint64_t> Element) const {
  static std::atomic<uint64_t> Made{0};
  NonFiniteOrigin New{Current.Instr,
                      ResultName ? Current.By->name()
                                 : Worker::current().running().name(),
                      Made++,
                      Value,
                      ResultName,
                      Element,
                      {}};
  for (const Input &Each : Current.Inputs) {
    auto [Begin, End] = shareOf(Each.Values.size(), Index, Count);
    // Any element of a factor may go into a product.
    if (Current.Instr.OnPipe == Pipe::Matrix)
      std::tie(Begin, End) = shareOf(Each.Values.size(), 0, 1);
    double Greatest = 0;
    for (size_t At = Begin; At != End; ++At)
      if (std::isfinite(Each.Values[At]))
        Greatest = std::max(Greatest, std::abs(Each.Values[At]));
    if (Begin != End)
      New.Operands.push_back({Each.Name,
                              End - Begin == 1 ? Each.Values[Begin] : Greatest,
                              End - Begin != 1});
  }
  // A scalar is shown before the elements that it goes with.
  if (const auto &All = Current.Inputs; Count != 1 && New.Operands.size() > 1 &&
                                        !All[0].Name &&
                                        All[0].Values.size() == 1)
    std::rotate(New.Operands.begin(), New.Operands.begin() + 1,
                New.Operands.end());
  return std::make_shared<NonFiniteOrigin>(std::move(New));
}

Origin NonFiniteValues::makeOrigin(const Result &Made) const {
  const Output &In = *Made.In;
  uint64_t Start =
      In.Start.Address + (In.Start.Memory == In.Memory ? In.Base : 0);
  return makeOrigin(Made.Value, Made.Index, Made.Count, In.Start.Name,
                    (Made.Address - hostBytes(Start)) / bytesOf(Made.Type));
}

std::vector<NonFiniteValues::Result> NonFiniteValues::results() const {
  std::vector<Result> Found;
  for (const Output &Out : Current.Outputs) {
    FloatType Type = Out.Start.Floats;
    if (Current.Carried != FloatType::None &&
        (Type == FloatType::None || !Current.Computes))
      Type = Current.Carried;
    if (Type == FloatType::None)
      continue;
    size_t Count = 0, Index = 0;
    forEachElement(Out.Bytes, Out.Base, Type, [&](char *) { ++Count; });
    forEachElement(Out.Bytes, Out.Base, Type, [&](char *At) {
      if (double Value = loadFloat(Type, At); !std::isfinite(Value))
        Found.push_back({&Out, Type, At, Value, Index, Count});
      ++Index;
    });
  }
  return Found;
}

/// Which of \p Results are still not finite if the inputs are. If it
/// \p KeepsOrigins, only the inputs without an origin are replaced.
std::vector<bool>
NonFiniteValues::staysNonFinite(const std::vector<Result> &Results,
                                const std::function<void()> &Again,
                                bool KeepsOrigins) const {
  // Twice this is an ordinary number of each type: about 1, or 0.01.
  constexpr char Ordinary = 0x3C;
  Snapshot Saved;
  for (auto It = Current.Outputs.rbegin(); It != Current.Outputs.rend(); ++It) {
    Saved.addAgain(It->Before);
    It->Before.restore();
  }
  for (const Input &Each : Current.Inputs)
    for (const auto &[Index, Element] : Each.NonFinites)
      if (Element.Address && !(KeepsOrigins && Element.From)) {
        Saved.add(Element.Address, bytesOf(Each.Type));
        std::fill_n(Element.Address, bytesOf(Each.Type), Ordinary);
      }

  std::vector<bool> Stays(Results.size());
  replay(Again, [&] {
    for (size_t Index = 0; Index != Results.size(); ++Index)
      Stays[Index] = !std::isfinite(
          loadFloat(Results[Index].Type, Results[Index].Address));
  });
  Saved.restore();
  return Stays;
}

/// Which operands an element depends on is known only by running the
/// instruction \p Again. Where that cannot be done, it is mostly a copy, which
/// keeps the kind of a value.
std::vector<Origin>
NonFiniteValues::originsOf(const std::vector<Result> &Results,
                           const std::function<void()> *Again) const {
  const std::optional<Origin> OfAny = originOfAny(std::nullopt);
  const std::optional<Origin> OfKind[] = {originOfAny(-1), originOfAny(0),
                                          originOfAny(1)};
  bool Computes =
      Current.Computes && !Current.Reorders && !Current.Inputs.empty();
  bool Replays = Again && OfAny && !Current.TouchesGlobal;
  std::vector<bool> IsMade, IsInherited(Results.size());
  if (Replays)
    IsMade = staysNonFinite(Results, *Again, /*KeepsOrigins=*/false);
  if (Replays && *OfAny)
    IsInherited = staysNonFinite(Results, *Again, /*KeepsOrigins=*/true);

  std::vector<Origin> Origins;
  for (size_t Index = 0; Index != Results.size(); ++Index) {
    const Result &Each = Results[Index];
    std::optional<Origin> From = originInShare(Each.Index, Each.Count);
    if (Current.IsStore)
      From = InRegisters.find(*Current.By, Current.Lane.value_or(Each.Index),
                              Each.Value);
    else if (Replays && !IsMade[Index])
      From = !IsInherited[Index] ? nullptr : From && *From ? From : OfAny;
    else if (!Replays && !From)
      From = std::isnan(Each.Value) && !OfKind[1]
                 ? OfAny
                 : OfKind[kindOfNonFinite(Each.Value) + 1];
    Origins.push_back(From ? *From : Computes ? makeOrigin(Each) : nullptr);
  }
  return Origins;
}

void NonFiniteValues::settle(const std::function<void()> *Again) {
  if (Current.Outputs.empty()) {
    Current = {};
    return;
  }
  std::vector<Result> Results = results();
  std::vector<Origin> Origins;
  if (!Results.empty())
    Origins = originsOf(Results, Again);
  // A report may not return. Moving the step leaves its outputs in place.
  const Step Ended = std::exchange(Current, {});

  auto Lock = Watched.TheLaunch.lock();
  for (const Output &Out : Ended.Outputs)
    for (Range Piece : Out.Bytes)
      if (OriginsInMemory *Known = originsIn(Out.Memory, Piece.Begin))
        Known->erase(hostBytes(Out.Base + Piece.Begin),
                     hostBytes(Out.Base + Piece.End));
  std::map<uint64_t, size_t> Escaped;
  for (size_t Index = 0; Index != Results.size(); ++Index) {
    const Result &Each = Results[Index];
    if (!Origins[Index])
      continue;
    if (OriginsInMemory *Known = originsIn(
            Each.In->Memory, reinterpret_cast<uint64_t>(Each.Address)))
      Known->Marks[Each.Address] = {Each.Type, Origins[Index]};
    else
      Escaped.try_emplace(Origins[Index]->Number, Index);
  }
  Lock.unlock();

  for (auto [Number, Index] : Escaped) {
    const Result &Each = Results[Index];
    auto Address = reinterpret_cast<uint64_t>(Each.Address);
    Escapes.publish({*Origins[Index],
                     *Ended.By,
                     Ended.Instr,
                     {Address, Address + bytesOf(Each.Type)},
                     Each.Value});
  }
}
