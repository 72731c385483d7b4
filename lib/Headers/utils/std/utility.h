//===- utility.h - AscendC::Std's utilities ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_STD_UTILITY_H
#define ASC_HEADERS_UTILS_STD_UTILITY_H

#include "utils/std/type_traits.h"

#include <utility>

namespace AscendC::Std {

using std::declval, std::forward, std::move;
using std::index_sequence, std::index_sequence_for, std::integer_sequence,
    std::make_index_sequence, std::make_integer_sequence;

template <typename T, T... Values>
using IntegerSequence = integer_sequence<T, Values...>;
template <typename T, T Count>
using MakeIntegerSequence = make_integer_sequence<T, Count>;

} // namespace AscendC::Std

#endif // ASC_HEADERS_UTILS_STD_UTILITY_H
