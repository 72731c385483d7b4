//===- Keywords.cpp - The vendor's own spelling of keywords ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Keywords.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace {
struct Spelling {
  StringRef Keyword;
  std::vector<StringRef> Tokens;
};

class Respeller : public PPCallbacks {
public:
  explicit Respeller(Preprocessor &PP) : PP(PP) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    // MacroDefined comes too late to prevent the warning, so it gives its own.
    for (const Spelling &Known : Spellings)
      if (MacroInfo *Own = PP.getMacroInfo(PP.getIdentifierInfo(Known.Keyword)))
        Own->setIsAllowRedefinitionsWithoutWarning(true);
  }

  void MacroDefined(const Token &Name, const MacroDirective *New) override;

private:
  /// The spelling with which \p Tokens start, if any.
  const Spelling *match(ArrayRef<Token> Tokens) const;

  Preprocessor &PP;
  const Spelling Spellings[2] = {
      {"__aicore__", {"[", "aicore", "]"}},
      {"__host_aicore__", {"[", "host", ",", "aicore", "]"}}};
};
} // namespace

const Spelling *Respeller::match(ArrayRef<Token> Tokens) const {
  if (Tokens.empty() || Tokens.front().isNot(tok::l_square))
    return nullptr;
  for (const Spelling &Known : Spellings)
    if (llvm::equal(Tokens.take_front(Known.Tokens.size()), Known.Tokens,
                    [&](const Token &Next, StringRef Text) {
                      return PP.getSpelling(Next) == Text;
                    }))
      return &Known;
  return nullptr;
}

void Respeller::MacroDefined(const Token &Name, const MacroDirective *New) {
  IdentifierInfo *II = Name.getIdentifierInfo();
  const MacroInfo &Given = *New->getMacroInfo();
  const MacroDirective *Old = New->getPrevious();
  if (Old && Old->isDefined() &&
      llvm::any_of(Spellings, [&](const Spelling &Known) {
        return Known.Keyword == II->getName();
      })) {
    if (match(Given.tokens()))
      PP.appendDefMacroDirective(
          II, const_cast<MacroInfo *>(Old->getMacroInfo()), Name.getLocation());
    else if (!Given.isIdenticalTo(*Old->getMacroInfo(), PP,
                                  /*Syntactically=*/false))
      PP.Diag(Name, diag::ext_pp_macro_redef) << II;
    return;
  }

  // In a function-like macro, such as `AT(aicore)`, it may be a subscript.
  if (Given.isFunctionLike() ||
      llvm::none_of(Given.tokens(),
                    [](const Token &Next) { return Next.is(tok::l_square); }))
    return;
  SmallVector<Token> Tokens;
  for (ArrayRef<Token> Rest = Given.tokens(); !Rest.empty();) {
    const Spelling *Known = match(Rest);
    Token &Next = Tokens.emplace_back(Rest.front());
    if (Known) {
      Next.setKind(tok::identifier);
      Next.setIdentifierInfo(PP.getIdentifierInfo(Known->Keyword));
    }
    Rest = Rest.drop_front(Known ? Known->Tokens.size() : 1);
  }
  if (Tokens.size() == Given.getNumTokens())
    return;
  MacroInfo *Respelled = PP.AllocateMacroInfo(Given.getDefinitionLoc());
  Respelled->setDefinitionEndLoc(Given.getDefinitionEndLoc());
  Respelled->setTokens(Tokens, PP.getPreprocessorAllocator());
  Respelled->setIsAllowRedefinitionsWithoutWarning(true);
  PP.appendDefMacroDirective(II, Respelled);
}

void asc::acceptBracketKeywords(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Respeller>(PP));
}
