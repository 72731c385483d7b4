//===- Types.h - The language's built-in types ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_EMU_TYPES_H
#define ASC_EMU_TYPES_H

#include "asc/emu/Support.h"

typedef _Float16 half;
typedef __bf16 bfloat16_t;

/// The shape of a grid or a block, or a position in one.
struct dim3 {
  uint32_t x, y, z;

  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1)
      : x(x), y(y), z(z) {}
};

enum pipe_t {
  PIPE_S = static_cast<int>(asc::Pipe::Scalar),
  PIPE_V = static_cast<int>(asc::Pipe::Vector),
  PIPE_M = static_cast<int>(asc::Pipe::Matrix),
  PIPE_MTE1 = static_cast<int>(asc::Pipe::MTE1),
  PIPE_MTE2 = static_cast<int>(asc::Pipe::MTE2),
  PIPE_MTE3 = static_cast<int>(asc::Pipe::MTE3),
  PIPE_ALL = static_cast<int>(asc::Pipe::All),
  PIPE_FIX = static_cast<int>(asc::Pipe::Fixpipe),
};

// With a fixed type, an id out of range is a value that can be reported.
enum event_t : int {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

#endif // ASC_EMU_TYPES_H
