//===- Value.h - What is known about an integer or an address ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ANALYSIS_VALUE_H
#define ASC_ANALYSIS_VALUE_H

#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/KnownBits.h"
#include <optional>

namespace asc {

/// The values that an expression can have: a range, and those of its bits that
/// never vary. The low bits give its remainder modulo any alignment. Arithmetic
/// wraps as the expression's type does.
class Value {
public:
  /// Any value. The default is an address.
  explicit Value(unsigned Width = 64, bool IsSigned = false)
      : Width(Width), IsSigned(IsSigned) {}
  explicit Value(const llvm::APSInt &Constant);

  /// Some address that is a multiple of \p Alignment.
  static Value alignedAddress(uint64_t Alignment);
  /// Some address that is \p Offset past such a multiple.
  static Value alignedAddress(uint64_t Alignment, const Value &Offset);

  unsigned width() const { return Width; }
  bool isSigned() const { return IsSigned; }
  std::optional<llvm::APSInt> constant() const;
  /// The same as if its type were signed.
  std::optional<int64_t> signedConstant() const {
    return isConstant() ? std::optional(Lower) : std::nullopt;
  }
  llvm::APSInt min() const;
  llvm::APSInt max() const;
  bool contains(int64_t Number) const;
  bool isUnknown() const { return Lower == Upper && (Zero | One) == 0; }

  /// The remainder of division by \p Modulus, if it is always the same.
  std::optional<uint64_t> remainder(uint64_t Modulus) const;

  /// Whether it is not zero, if that is certain.
  std::optional<bool> truth() const;

  /// The value after an integral conversion.
  Value converted(unsigned NewWidth, bool Signed) const;

  /// The result of an arithmetic or bitwise operator, with this on the left.
  Value apply(clang::BinaryOperatorKind Op, const Value &Right) const;
  std::optional<bool> compare(clang::BinaryOperatorKind Op,
                              const Value &Right) const;

  /// A value that covers this one and \p Other. With \p Widen, a range that
  /// grows is given up, so that a loop's values soon stop changing.
  Value join(const Value &Other, bool Widen = false) const;

  bool operator==(const Value &Other) const {
    return Width == Other.Width && Lower == Other.Lower &&
           Upper == Other.Upper && Zero == Other.Zero && One == Other.One;
  }
  bool operator!=(const Value &Other) const { return !(*this == Other); }

  /// Such as "4" or "between 4 and 8".
  std::string str() const;

private:
  /// Lets each of the two sharpen the other.
  Value(const llvm::ConstantRange &Numbers, const llvm::KnownBits &Known,
        bool IsSigned);

  /// The low \p Width bits of \p Number, of which there are at most 64.
  static Value wrapped(uint64_t Number, unsigned Width, bool IsSigned);

  bool isConstant() const {
    return llvm::SignExtend64(Lower + uint64_t{1}, std::min(Width, 64U)) ==
           Upper;
  }
  llvm::ConstantRange range() const;
  llvm::KnownBits bits() const;
  void setRange(const llvm::ConstantRange &Numbers);
  void setBits(const llvm::KnownBits &Known);

  /// The parts of a ConstantRange and of KnownBits, each extended by its sign.
  /// The analysis mostly copies values, and those classes are slow to copy. Of
  /// a type of over 64 bits, only what fits here is known.
  int64_t Lower = -1, Upper = -1, Zero = 0, One = 0;
  unsigned Width;
  bool IsSigned;
};

} // namespace asc

#endif // ASC_ANALYSIS_VALUE_H
