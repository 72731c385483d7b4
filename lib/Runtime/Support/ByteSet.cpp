//===- ByteSet.cpp - A compact set of addresses ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/ByteSet.h"

#include <utility>

using namespace asc::runtime;

/// Beyond this, series are broken up into their pieces. The union of many
/// sets, such as those of a launch's blocks, may have more.
static constexpr size_t MaxSeries = 256, MaxSeriesOfUnion = 4096;

template <typename Function>
void ByteSet::Series::forEachPieceNear(Range Window, Function Visit) const {
  // A piece of the first copy may have a later copy in the window.
  uint64_t Reach = (Count - 1) * Stride;
  Range Wider{Window.Begin - std::min(Window.Begin, Reach), Window.End};
  if (Stride < First.size())
    return First.forEachPieceNear(Wider, [&](Range Bytes) {
      // Tiles side by side make each row one piece.
      if (Stride <= Bytes.size())
        Visit(Range{Bytes.Begin, Bytes.End + Reach});
      else
        forEachCopyIn(Bytes, Count, Stride, Window, Visit);
    });

  forEachCopyIn(First, Count, Stride, Window, [&](Range Copy) {
    uint64_t Shift = Copy.Begin - First.Begin;
    First.forEachPieceNear(
        {Window.Begin - std::min(Window.Begin, Shift), Window.End - Shift},
        [&](Range Bytes) {
          Visit(Range{Bytes.Begin + Shift, Bytes.End + Shift});
        });
  });
}

void ByteSet::Page::add(Piece New) {
  Pieces.push_back(New);
  if (Pieces.size() < Sorted + Sorted / 4 + 32)
    return;
  auto Unsorted = Pieces.begin() + static_cast<long>(Sorted);
  std::sort(Unsorted, Pieces.end());
  std::inplace_merge(Pieces.begin(), Unsorted, Pieces.end());
  Sorted = 0;
  for (Piece Next : Pieces) {
    if (Sorted != 0 && Next.first <= Pieces[Sorted - 1].second + 1)
      Pieces[Sorted - 1].second =
          std::max(Pieces[Sorted - 1].second, Next.second);
    else
      Pieces[Sorted++] = Next;
  }
  Pieces.resize(Sorted);
}

void ByteSet::beginRun(Range Bytes) {
  std::swap(Run, OtherRun);
  if (Bytes.Begin >= Run.Begin && Bytes.Begin <= Run.End)
    return Run.cover(Bytes);
  for (auto [Next, End] = std::exchange(Run, Bytes); Next != End;) {
    uint64_t Start = Next - Next % PageBytes;
    uint64_t Stop = std::min(End, Start + PageBytes);
    Pages[Start].add({Next - Start, Stop - 1 - Start});
    Next = Stop;
  }
}

void ByteSet::addSeries(const Series &New) {
  if (Tiles.size() >= MaxSeries)
    for (const Series &Old : std::exchange(Tiles, {}))
      Old.forEachPieceNear(Old.extent(), [&](Range Bytes) { add(Bytes); });
  Tiles.push_back(New);
}

void ByteSet::addTile(const Pattern &Bytes) {
  if (!Tiles.empty() && Tiles.back().First.hasShapeOf(Bytes)) {
    Series &Last = Tiles.back();
    uint64_t Distance = Bytes.Begin - Last.First.Begin;
    if (Last.Count == 1 && Bytes.Begin > Last.First.Begin)
      Last.Stride = Distance;
    if (Distance == Last.Count * Last.Stride) {
      Last.Count += Distance != 0;
      return;
    }
  }
  addSeries({Bytes});
}

void ByteSet::add(const ByteSet &Other) {
  for (Range Each : {Other.OtherRun, Other.Run})
    if (Each.size() != 0)
      add(Each);
  // A kernel that is launched again mostly touches the same tiles.
  auto AreSame = [](const Series &A, const Series &B) {
    return A.First == B.First && A.Count == B.Count && A.Stride == B.Stride;
  };
  if (std::search(Tiles.begin(), Tiles.end(), Other.Tiles.begin(),
                  Other.Tiles.end(), AreSame) == Tiles.end()) {
    for (const Series &New : Other.Tiles)
      if (Tiles.size() == MaxSeriesOfUnion)
        addSeries(New);
      else
        Tiles.push_back(New);
  }
  for (const auto &[Start, Theirs] : Other.Pages) {
    Page &Own = Pages[Start];
    for (Piece Each : Theirs.Pieces)
      Own.add(Each);
  }
}

Ranges ByteSet::extents() const {
  Ranges Found;
  for (Range Each : {OtherRun, Run})
    if (Each.size() != 0)
      Found.push_back(Each);
  for (const Series &Repeats : Tiles)
    Found.push_back(Repeats.extent());
  for (const auto &[Start, Own] : Pages) {
    Piece Hull = Own.Pieces.front();
    for (auto [First, Last] : Own.Pieces)
      Hull = {std::min(Hull.first, First), std::max(Hull.second, Last)};
    Found.push_back({Start + Hull.first, Start + Hull.second + 1});
  }
  normalize(Found);
  return Found;
}

Ranges ByteSet::within(Range Window) const {
  Ranges Found;
  auto Add = [&](Range Bytes) {
    if (Bytes.meets(Window) && Bytes.size() != 0)
      Found.push_back(Bytes.clippedTo(Window));
  };
  Add(OtherRun);
  Add(Run);
  for (const Series &Repeats : Tiles)
    if (Repeats.extent().meets(Window))
      Repeats.forEachPieceNear(Window, Add);

  for (uint64_t Start = Window.Begin - Window.Begin % PageBytes;
       Start < Window.End && !Pages.empty(); Start += PageBytes) {
    auto Entry = Pages.find(Start);
    if (Entry == Pages.end())
      continue;
    const auto &[Pieces, Sorted] = Entry->second;
    auto Unsorted = Pieces.begin() + static_cast<long>(Sorted);
    auto Next = std::partition_point(Pieces.begin(), Unsorted, [&](Piece Each) {
      return Start + Each.second < Window.Begin;
    });
    for (; Next != Unsorted && Start + Next->first < Window.End; ++Next)
      Add({Start + Next->first, Start + Next->second + 1});
    for (Next = Unsorted; Next != Pieces.end(); ++Next)
      Add({Start + Next->first, Start + Next->second + 1});
  }
  normalize(Found);
  return Found;
}

Range ByteSet::firstCommon(const ByteSet &Other) const {
  for (auto [Next, End] : intersect(extents(), Other.extents()))
    for (; Next < End; Next += WindowBytes) {
      Range Window{Next, std::min(End, Next + WindowBytes)};
      if (Ranges Both = intersect(within(Window), Other.within(Window));
          !Both.empty())
        return Both.front();
    }
  return {};
}
