//===- HostPass.cpp - Code that the vendor's host pass leaves out ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check.h"
#include "asc/Basic/Options.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/DependencyDirectivesScanner.h"

using namespace asc;
using namespace clang;
namespace scan = clang::dependency_directives_scan;

namespace {
/// Evaluates the usual forms of a `#if` condition as the host pass does, where
/// of all macros only the device's are known: they are not defined.
class HostCondition {
public:
  HostCondition(StringRef Text, ArrayRef<scan::Token> Tokens)
      : Text(Text), Rest(Tokens) {}

  std::optional<bool> evaluate() {
    std::optional<int64_t> Result = logical(tok::pipepipe);
    if (!Result || (!Rest.empty() && Rest.front().isNot(tok::eod)))
      return std::nullopt;
    return *Result != 0;
  }

  /// A device macro that the condition names.
  const scan::Token *Macro = nullptr;

private:
  bool consume(tok::TokenKind Kind) {
    bool Matches = !Rest.empty() && Rest.front().is(Kind);
    Rest = Rest.drop_front(Matches);
    return Matches;
  }
  std::optional<int64_t> logical(tok::TokenKind Op);
  std::optional<int64_t> comparison();
  std::optional<int64_t> unary();

  StringRef Text;
  ArrayRef<scan::Token> Rest;
};

/// An `#if` that has not ended yet.
struct Conditional {
  /// The macro for whose absence the host skips the current branch, and the
  /// one for whose absence it has taken an earlier branch.
  const scan::Token *Skips = nullptr, *Took = nullptr;
};
} // namespace

std::optional<int64_t> HostCondition::logical(tok::TokenKind Op) {
  bool Deciding = Op == tok::pipepipe;
  auto Operand = [&] { return Deciding ? logical(tok::ampamp) : comparison(); };
  std::optional<int64_t> Left = Operand();
  while (consume(Op)) {
    std::optional<int64_t> Right = Operand();
    if ((Left && (*Left != 0) == Deciding) ||
        (Right && (*Right != 0) == Deciding))
      Left = Deciding;
    else
      Left = Left && Right ? std::optional<int64_t>(!Deciding) : std::nullopt;
  }
  return Left;
}

std::optional<int64_t> HostCondition::comparison() {
  std::optional<int64_t> Left = unary();
  for (tok::TokenKind Op : {tok::equalequal, tok::exclaimequal, tok::less,
                            tok::lessequal, tok::greater, tok::greaterequal}) {
    if (!consume(Op))
      continue;
    std::optional<int64_t> Right = unary();
    if (!Left || !Right)
      return std::nullopt;
    StringRef Spelling = tok::getPunctuatorSpelling(Op);
    if (*Left == *Right)
      return Spelling.ends_with('=') && Op != tok::exclaimequal;
    return Op == tok::exclaimequal ||
           Spelling.front() == (*Left < *Right ? '<' : '>');
  }
  return Left;
}

std::optional<int64_t> HostCondition::unary() {
  if (consume(tok::exclaim)) {
    std::optional<int64_t> Operand = unary();
    return Operand ? std::optional<int64_t>(!*Operand) : std::nullopt;
  }
  if (consume(tok::l_paren)) {
    std::optional<int64_t> Inner = logical(tok::pipepipe);
    return consume(tok::r_paren) ? Inner : std::nullopt;
  }
  if (Rest.empty())
    return std::nullopt;
  const scan::Token &Word = Rest.consume_front();
  StringRef Spelling = Text.substr(Word.Offset, Word.Length);
  if (Spelling == "defined")
    return unary();
  if (int64_t Number; !Spelling.getAsInteger(0, Number))
    return Number;
  if (Spelling != "__NPU_ARCH__" && !llvm::is_contained(DeviceMacros, Spelling))
    return std::nullopt;
  Macro = &Word;
  return 0;
}

std::pair<SourceLocation, StringRef>
asc::findDeviceOnlyGuard(SourceLocation Loc, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  if (scanSourceForDependencyDirectives(Text.take_front(Offset), Tokens,
                                        Directives))
    return {};

  SmallVector<Conditional> Open;
  for (const scan::Directive &D : Directives) {
    bool Starts = llvm::is_contained(
        {scan::pp_if, scan::pp_ifdef, scan::pp_ifndef}, D.Kind);
    if (Starts)
      Open.emplace_back();
    if (Open.empty())
      continue;
    Conditional &Current = Open.back();
    if (D.Kind == scan::pp_endif) {
      Open.pop_back();
    } else if (D.Kind == scan::pp_else) {
      Current.Skips = Current.Took;
    } else if (Starts || D.Kind == scan::pp_elif) {
      HostCondition Condition(Text, D.Tokens.drop_front(2));
      std::optional<bool> Holds = Condition.evaluate();
      bool Negated = D.Kind == scan::pp_ifndef;
      Current.Skips = Holds == Negated ? Condition.Macro : Current.Took;
      if (Holds == !Negated)
        Current.Took = Condition.Macro;
    }
  }
  for (const Conditional &Around : Open)
    if (Around.Skips)
      return {SM.getComposedLoc(File, Around.Skips->Offset),
              Text.substr(Around.Skips->Offset, Around.Skips->Length)};
  return {};
}
