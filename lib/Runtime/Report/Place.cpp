//===- Place.cpp - Where and when an access was made ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report/Place.h"
#include "Support/Format.h"
#include "Support/TextFile.h"

#include <algorithm>

using namespace asc;
using namespace asc::runtime;

std::string Frame::text() const {
  std::string Text = toString(Where);
  if (Where->Function)
    Text = format("%s at %s", Where->Function, Text.c_str());
  for (size_t Index = 0; Index != Iterations.size(); ++Index)
    Text += format("%s iteration %u", Index == 0 ? ", in" : " within",
                   Iterations[Index]);
  return Text;
}

std::vector<Frame> Place::frames() const {
  std::vector<Frame> Frames;
  uint64_t Depth = 0;
  for (const abi::Site *Each = Where; Each; Each = Each->Caller) {
    Frame &Added = Frames.emplace_back(Frame{Each, {}});
    for (uint64_t Loop = Depth;
         Loop <
             std::min<uint64_t>(Depth + Each->Loops, abi::Iterations::Depth) &&
         When.Begun[Loop] != 0 && When.Begun[Loop] != UINT16_MAX;
         ++Loop)
      Added.Iterations.push_back(When.Begun[Loop] - 1);
    Depth += Each->Loops;
  }
  return Frames;
}

std::string runtime::sourceLine(const abi::Site &Where) {
  constexpr size_t MaxBytes = 240;
  std::vector<std::string> Lines = readSource(Where, Where.Line);
  if (Lines.empty() || Lines.size() != Where.Line)
    return "";
  std::string &Line = Lines.back();
  std::replace_if(
      Line.begin(), Line.end(),
      [](unsigned char C) { return C < ' ' || C == '\x7F'; }, ' ');
  Line.erase(Line.find_last_not_of(' ') + 1);
  Line.erase(0, Line.find_first_not_of(' '));
  return Line.size() > MaxBytes ? Line.substr(0, MaxBytes) + "..." : Line;
}
