//===- template_argument.h - Kernel templates by key ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operator declares its kernel's template parameters, and selects the
// combinations that exist. The host makes a tiling key of one. The compiler
// reads them all from tables that the macros define: see
// lib/Frontend/Selections.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HEADERS_UTILS_TILING_TEMPLATE_ARGUMENT_H
#define ASC_HEADERS_UTILS_TILING_TEMPLATE_ARGUMENT_H

#include "graph/c_types.h"

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <type_traits>

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

inline constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

namespace asc::keys {

/// A parameter, and the values that are declared or selected for it.
struct Choice {
  enum Role { Plain, Indexed, KernelType, Ignored, DataType };

  template <typename Function> constexpr void forEach(Function Take) const {
    const uint64_t *Next = Words.begin();
    if (Kind == Indexed && *Next++ != ASCENDC_TPL_UI_LIST)
      for (uint64_t Ranges = *Next++; Ranges; --Ranges, Next += 2)
        for (uint64_t Value = Next[0]; Value <= Next[1]; ++Value)
          Take(Value);
    for (; Next != Words.end(); ++Next)
      Take(*Next);
  }

  const char *Name;
  Role Kind;
  unsigned Bits;
  std::initializer_list<uint64_t> Words;
};

// The macros make a function of each list, which shows its choices to one of
// the next two classes. Each call is the operand of a `+`, so that the text
// between two calls can be a comma, a semicolon or nothing: the vendor's build
// finds them by their names alone, and shipped lists have all three.
struct Step {
  constexpr Step operator+() const { return {}; }
  constexpr Step operator+(Step) const { return {}; }
};

/// A value of any integer or enumeration.
struct Word {
  template <typename Number>
  Word(Number Given) : Value(static_cast<uint64_t>(Given)) {}

  uint64_t Value;
};

/// Makes a tiling key. The first parameter has the lowest bits. An Indexed one
/// gives the place of its value among those declared, and any other the value.
struct Encoder {
  Step open() { return {}; }

  Step add(const Choice &Parameter) {
    if (Given == End)
      return refuse(TooFewOrMany);
    uint64_t Code = Given++->Value;
    if (Parameter.Kind == Choice::Indexed) {
      uint64_t Wanted = Code, Place = 0;
      Code = INVALID_TILING_KEY;
      Parameter.forEach([&](uint64_t Value) {
        Code = Value == Wanted ? Place : Code;
        ++Place;
      });
    }
    if (Code == INVALID_TILING_KEY)
      return refuse("that value is not declared for ", Parameter.Name);
    if (Shift >= 64 || Shift + Parameter.Bits > 64)
      return refuse("the key has no bits left for ", Parameter.Name);
    Key |= Code << Shift;
    Shift += Parameter.Bits;
    return {};
  }

  Step refuse(const char *Problem, const char *Name = "") {
    if (Key != INVALID_TILING_KEY)
      std::fprintf(stderr, "GET_TPL_TILING_KEY: %s%s\n", Problem, Name);
    Key = INVALID_TILING_KEY;
    return {};
  }

  static constexpr const char *TooFewOrMany =
      "each declared parameter needs one value";

  const Word *Given, *End;
  uint64_t Key = 0;
  unsigned Shift = 0;
};

template <typename List>
uint64_t keyOf(List Declared, std::initializer_list<Word> Values) {
  Encoder Made{Values.begin(), Values.end()};
  Declared(Made);
  if (Made.Given != Made.End)
    Made.refuse(Encoder::TooFewOrMany);
  return Made.Key;
}

/// Writes each list after its length, and each Choice as its role, its bits,
/// its name and its values. Without \p Out, it only counts the words.
struct Writer {
  constexpr Step open() {
    Choices = put(0);
    return {};
  }

  constexpr Step add(const Choice &Entry) {
    count(Choices);
    put(Entry.Kind);
    put(Entry.Bits);
    size_t Letters = put(0);
    for (const char *Letter = Entry.Name; *Letter; ++Letter, count(Letters))
      put(*Letter);
    size_t Values = put(0);
    Entry.forEach([&](uint64_t Value) {
      put(Value);
      count(Values);
    });
    return {};
  }

  /// Returns the place of the word.
  constexpr size_t put(uint64_t Word) {
    if (Out)
      Out[Size] = Word;
    return Size++;
  }

  constexpr void count(size_t Length) {
    if (Out)
      ++Out[Length];
  }

  uint64_t *Out;
  size_t Size = 0, Choices = 0;
};

template <typename List> constexpr size_t flatten(List Lists, uint64_t *Out) {
  Writer Words{Out};
  Lists(Words);
  return Words.Size;
}

/// Of several overloads that take one, the one with the highest number wins.
template <unsigned Number> struct Latest : Latest<Number - 1> {};
template <> struct Latest<0> {};

} // namespace asc::keys

#ifdef __ASC_ARCH__
#include "basic_api/kernel_complex.h"
#include "asc/emu/core/Types.h"

// clang-format off
#define __ASC_DATA_TYPES(X)                                                    \
  X(0, float) X(1, half) X(2, int8_t) X(3, int32_t) X(4, uint8_t)              \
  X(6, int16_t) X(7, uint16_t) X(8, uint32_t) X(9, int64_t) X(10, uint64_t)    \
  X(11, double) X(12, bool) X(16, AscendC::Complex<float>) X(27, bfloat16_t)   \
  X(29, int4b_t) X(33, AscendC::Complex<half>) X(34, hifloat8_t)               \
  X(35, fp8_e5m2_t) X(36, fp8_e4m3fn_t) X(40, fp4x2_e2m1_t) X(41, fp4x2_e1m2_t)
// clang-format on

template <int dataTypeId> struct TypeFromId {
  using type = void;
};
#define __ASC_TYPE(id, name)                                                   \
  template <> struct TypeFromId<id> {                                          \
    using type = name;                                                         \
  };
__ASC_DATA_TYPES(__ASC_TYPE)
#undef __ASC_TYPE

namespace asc::keys {

template <size_t Size> struct Table {
#define __ASC_TYPE(id, name) using Type##id = name;
  __ASC_DATA_TYPES(__ASC_TYPE)
#undef __ASC_TYPE

  template <typename List> constexpr Table(List Lists) {
    flatten(Lists, Words);
  }

  uint64_t Words[Size]{};
};

} // namespace asc::keys

// C linkage lets the compiler find it in any namespace.
#define __ASC_EXPORT_KEYS(name, lists)                                         \
  extern "C" inline constexpr ::asc::keys::Table<::asc::keys::flatten(         \
      lists, nullptr)>                                                         \
      name(lists);
#else
#define __ASC_EXPORT_KEYS(name, lists)
#endif

// clang-format off
#define __ASC_CHOICE(name, role, bits, ...)                                    \
  + __asc_list.add({name, ::asc::keys::Choice::role, bits, {__VA_ARGS__}})
#define ASCENDC_TPL_ARGS_SEL(...)                                              \
  + __asc_list.open(), __VA_ARGS__ + ::asc::keys::Step()

#define ASCENDC_TPL_DTYPE_DECL(x, ...) __ASC_CHOICE(#x, Plain, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(x, ...)                                      \
  __ASC_CHOICE(#x, DataType, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_BOOL_DECL(x, ...) __ASC_CHOICE(#x, Plain, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(x, bw, ...)                                      \
  __ASC_CHOICE(#x, Indexed, bw, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(x, ...)                                   \
  __ASC_CHOICE(#x, KernelType, 8, __VA_ARGS__)

#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_UINT_SEL(x, ...) __ASC_CHOICE(#x, Indexed, 0, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_KERNEL_TYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...)                                       \
  __ASC_CHOICE("", KernelType, 0, __VA_ARGS__)
// These tell the vendor's framework which binary to choose, and how large a
// buffer to pass.
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) __ASC_CHOICE("", Ignored, 0, 0)
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) __ASC_CHOICE("", Ignored, 0, 0)
// clang-format on

// The two come in any order, and again if their header has no guard. So each
// use has a number, and the last one counts.
#define ASCENDC_TPL_ARGS_DECL(x, ...)                                          \
  __ASC_NUMBERED(DECLARE, __COUNTER__, __VA_ARGS__)
#define ASCENDC_TPL_SEL(...) __ASC_NUMBERED(SELECT, __COUNTER__, __VA_ARGS__)
#define __ASC_NUMBERED(kind, number, ...) __ASC_##kind(number, __VA_ARGS__)
#define __ASC_LISTS(name, number, ...)                                         \
  [[maybe_unused]] static constexpr auto name(::asc::keys::Latest<number>) {   \
    return [](auto &__asc_list) { __VA_ARGS__ + ::asc::keys::Step(); };        \
  }                                                                            \
  __ASC_EXPORT_KEYS(name##number, name(::asc::keys::Latest<number>()))
#define __ASC_DECLARE(number, ...)                                             \
  __ASC_LISTS(__asc_declared, number, ASCENDC_TPL_ARGS_SEL(__VA_ARGS__))
#define __ASC_SELECT(number, ...)                                              \
  [[maybe_unused]] constexpr ::std::true_type __asc_has_selection(int);        \
  __ASC_LISTS(__asc_selected, number, __VA_ARGS__)

#define GET_TPL_TILING_KEY(...)                                                \
  ::asc::keys::keyOf(__asc_declared(::asc::keys::Latest<__COUNTER__>()),       \
                     {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...)                                    \
  do {                                                                         \
    (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__));                  \
  } while (0)

#endif // ASC_HEADERS_UTILS_TILING_TEMPLATE_ARGUMENT_H
