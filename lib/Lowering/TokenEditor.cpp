//===- TokenEditor.cpp - Edits to tokens, wherever they are spelled -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TokenEditor.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/TokenConcatenation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace clang;

class TokenEditor::Recorder : public PPCallbacks {
public:
  explicit Recorder(TokenEditor &Editor) : Editor(Editor) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getIdentifierInfo()->isStr("__COUNTER__"))
      Editor.Counters.push_back(
          Editor.PP.getSourceManager().getExpansionLoc(Name.getLocation()));
  }

  void PragmaDirective(SourceLocation Loc,
                       PragmaIntroducerKind Introducer) override {
    if (Introducer != PIK__Pragma || !Loc.isMacroID())
      return;
    // The preprocessor is about to lex the operand, with its quoting undone.
    const auto *Operand = static_cast<Lexer *>(Editor.PP.getCurrentLexer());
    StringRef Text = StringRef(Operand->getBufferLocation()).trim();
    Editor.Pragmas.emplace(
        Editor.Tokens.size(),
        Pragma{Editor.PP.getSourceManager().getExpansionLoc(Loc),
               " _Pragma(\"" + Lexer::Stringify(Text) + "\") "});
  }

private:
  TokenEditor &Editor;
};

TokenEditor::TokenEditor(Preprocessor &PP) : PP(PP) {
  PP.addPPCallbacks(std::make_unique<Recorder>(*this));
  PP.setTokenWatcher([this](const Token &Tok) {
    if (!Tok.isAnnotation() && Tok.isNot(tok::eof))
      Tokens.push_back(Tok);
  });
}

TokenEditor::~TokenEditor() = default;

size_t TokenEditor::indexOf(SourceLocation Loc) {
  if (Indices.empty())
    for (auto [Index, Tok] : llvm::enumerate(Tokens))
      Indices.try_emplace(Tok.getLocation(), Index);
  auto Found = Indices.find(Loc);
  if (Found == Indices.end())
    llvm::reportFatalInternalError(
        "no token to lower at " +
        Twine(Loc.printToString(PP.getSourceManager())));
  return Found->second;
}

SourceLocation TokenEditor::previous(SourceLocation Loc) {
  return Tokens[indexOf(Loc) - 1].getLocation();
}

void TokenEditor::replace(SourceRange Range, std::string Text) {
  size_t First = indexOf(Range.getBegin()), Last = indexOf(Range.getEnd());
  // As in `case 1:name`, where `:::` would be read as `::` and `:`.
  if (StringRef(Text).starts_with("::") && Tokens[First - 1].is(tok::colon))
    Text.insert(0, " ");
  for (size_t Index = First; Index != Last; ++Index)
    Replacements[Index] = "";
  Replacements[Last] = std::move(Text);
}

std::string TokenEditor::text(SourceRange Range) {
  return print(indexOf(Range.getBegin()), indexOf(Range.getEnd()) + 1);
}

/// If the token at \p Loc comes from a keyword of the prelude, such as
/// `__gm__`, the location of that keyword.
static SourceLocation keywordAt(SourceLocation Loc, Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  SourceLocation Keyword;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    if (!SM.isMacroBodyExpansion(Loc))
      continue;
    CharSourceRange Invocation = SM.getImmediateExpansionRange(Loc);
    StringRef File = SM.getFilename(SM.getSpellingLoc(Loc));
    if (Invocation.getBegin() == Invocation.getEnd() &&
        File.ends_with("asc/prelude.h"))
      Keyword = Invocation.getBegin();
  }
  return Keyword;
}

std::string TokenEditor::print(size_t Begin, size_t End) const {
  const SourceManager &SM = PP.getSourceManager();
  TokenConcatenation Concatenation(PP);
  std::string Text;
  SourceLocation LastKeyword;
  for (size_t Index = Begin; Index != End; ++Index) {
    if (Index != Begin)
      for (const auto &Entry : llvm::make_range(Pragmas.equal_range(Index)))
        Text += Entry.second.Text;

    const Token &Tok = Tokens[Index];
    SourceLocation Keyword = keywordAt(Tok.getLocation(), PP);
    bool AfterKeyword = LastKeyword.isValid();
    if (std::exchange(LastKeyword, Keyword) == Keyword && AfterKeyword)
      continue;

    if (Index != Begin &&
        (Tok.hasLeadingSpace() || Tok.isAtStartOfLine() || AfterKeyword ||
         Concatenation.AvoidConcat(Tokens[Index - 2], Tokens[Index - 1], Tok)))
      Text += ' ';
    SmallString<32> Buffer;
    if (auto Edit = Replacements.find(Index); Edit != Replacements.end())
      Text += Edit->second;
    else if (Keyword.isValid())
      Text += PP.getSpelling(SM.getSpellingLoc(Keyword), Buffer);
    else
      Text += PP.getSpelling(Tok, Buffer);
  }
  return Text;
}

/// Expands the invocation that produced the token at \p Index, and moves
/// \p Index past its last token.
TextEdit TokenEditor::expandInvocationAt(size_t &Index) const {
  const SourceManager &SM = PP.getSourceManager();
  SourceLocation Name = SM.getExpansionLoc(Tokens[Index].getLocation());
  auto Belongs = [&](size_t I) {
    return I < Tokens.size() &&
           SM.getExpansionLoc(Tokens[I].getLocation()) == Name;
  };
  size_t Begin = Index;
  while (Belongs(Begin - 1))
    --Begin;
  while (Belongs(Index))
    ++Index;

  auto PragmasBefore = [&](size_t I) {
    std::string Text;
    for (const auto &Entry : llvm::make_range(Pragmas.equal_range(I)))
      if (Entry.second.Invocation == Name)
        Text += Entry.second.Text;
    return Text;
  };
  std::string Text =
      PragmasBefore(Begin) + print(Begin, Index) + PragmasBefore(Index) + ' ';

  // A macro's name within its own expansion must not be expanded this time.
  llvm::SetVector<StringRef> Painted;
  for (const Token &Tok : ArrayRef(Tokens).slice(Begin, Index - Begin))
    if (Tok.isExpandDisabled())
      Painted.insert(Tok.getIdentifierInfo()->getName());
  unsigned Line = SM.getPresumedLineNumber(Name);
  for (StringRef Macro : Painted)
    Text = llvm::formatv("\n#pragma push_macro(\"{0}\")\n#undef {0}\n#line "
                         "{1}\n{2}\n#pragma pop_macro(\"{0}\")\n#line {1}\n",
                         Macro, Line, Text);

  SourceLocation Last =
      SM.getExpansionRange(Tokens[Index - 1].getLocation()).getEnd();
  // Later uses of `__COUNTER__` must go on from where the invocation left it.
  for (SourceLocation Counter : Counters)
    if (SM.isPointWithin(Counter, Name, Last))
      Text += llvm::formatv("\n#if __COUNTER__\n#endif\n#line {0}\n", Line);
  return {Name, PP.getLocForEndOfToken(Last), Text};
}

std::vector<TextEdit> TokenEditor::textEdits() const {
  std::vector<TextEdit> Edits;
  for (auto Next = Replacements.begin(); Next != Replacements.end();) {
    size_t Index = Next->first;
    const Token &Tok = Tokens[Index];
    if (Tok.getLocation().isMacroID()) {
      Edits.push_back(expandInvocationAt(Index));
    } else {
      Edits.push_back({Tok.getLocation(), Tok.getEndLoc(), Next->second});
      ++Index;
    }
    Next = Replacements.lower_bound(Index);
  }
  return Edits;
}
