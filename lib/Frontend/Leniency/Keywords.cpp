//===- Keywords.cpp - The vendor's own spelling of keywords ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Leniency/Keywords.h"
#include "Leniency/Harness.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

/// The keywords that programs define for themselves, for other compilers.
static constexpr StringRef Redefinable[] = {"__aicore__", "__host_aicore__",
                                            "__global__", "__gm__", "__ubuf__"};

namespace {
struct Spelling {
  StringRef Keyword;
  std::vector<StringRef> Tokens;
  /// A macro for the keyword that is no longer than the tokens.
  StringRef Short;
};

class Respeller : public PPCallbacks {
public:
  explicit Respeller(Preprocessor &PP) : PP(PP) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    // MacroDefined comes too late to prevent the warning, so it gives its own.
    for (StringRef Keyword : Redefinable)
      if (MacroInfo *Own = PP.getMacroInfo(PP.getIdentifierInfo(Keyword)))
        Own->setIsAllowRedefinitionsWithoutWarning(true);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      respellFile(*File);
  }

  void respellFile(FileEntryRef File);
  void MacroDefined(const Token &Name, const MacroDirective *New) override;

private:
  /// The spelling with which \p Tokens start, if any.
  const Spelling *match(ArrayRef<Token> Tokens) const;

  Preprocessor &PP;
  llvm::DenseSet<FileEntryRef> Seen;
  const Spelling Spellings[2] = {
      {"__aicore__", {"[", "aicore", "]"}, "__aicore"},
      {"__host_aicore__", {"[", "host", ",", "aicore", "]"}, "__host_aicore"}};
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
      llvm::is_contained(Redefinable, II->getName())) {
    if (match(Given.tokens()) || (Given.tokens_empty() && asc::isInHarness(PP)))
      PP.appendDefMacroDirective(
          II, const_cast<MacroInfo *>(Old->getMacroInfo()), Name.getLocation());
    else if (!Given.isIdenticalTo(*Old->getMacroInfo(), PP,
                                  /*Syntactically=*/false))
      PP.Diag(Name, diag::ext_pp_macro_redef) << II;
    return;
  }

  asc::dropSpaceOfTiling(PP, *II);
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

/// Nothing can change a token on its way to the parser. So outside the macros
/// that MacroDefined() respells, the text changes before it is read.
void Respeller::respellFile(FileEntryRef File) {
  SourceManager &SM = PP.getSourceManager();
  if (!Seen.insert(File).second)
    return;
  std::optional<llvm::MemoryBufferRef> Buffer =
      SM.getMemoryBufferForFileOrNone(File);
  StringRef Source = Buffer ? Buffer->getBuffer() : "";
  if (!Source.contains("aicore]") && !Source.contains("aicore ]"))
    return;

  std::vector<Token> Tokens;
  std::vector<size_t> Ends;
  Lexer Raw({}, PP.getLangOpts(), Source.begin(), Source.begin(), Source.end());
  for (bool AtEnd = false; !AtEnd;) {
    AtEnd = Raw.LexFromRawLexer(Tokens.emplace_back());
    Ends.push_back(Raw.getCurrentBufferOffset());
  }
  auto TextOf = [&](size_t Index) {
    return Source.slice(Ends[Index] - Tokens[Index].getLength(), Ends[Index]);
  };

  std::string Text = Source.str();
  bool InDirective = false;
  for (size_t First = 0; First != Tokens.size(); ++First) {
    if (Tokens[First].isAtStartOfLine())
      InDirective = Tokens[First].is(tok::hash);
    for (const Spelling &Known : Spellings) {
      // A name follows the keyword, but not a subscript or a lambda's captures.
      size_t Next = First + Known.Tokens.size();
      if (Next >= Tokens.size() ||
          !llvm::equal(llvm::map_range(llvm::seq(First, Next), TextOf),
                       Known.Tokens) ||
          !Tokens[Next].isOneOf(tok::raw_identifier, tok::tilde) ||
          TextOf(Next) == "mutable" ||
          (InDirective && Tokens[Next].isAtStartOfLine()))
        continue;
      size_t Begin = Ends[First] - 1, Length = Ends[Next - 1] - Begin;
      if (!Source.substr(Begin, Length).contains('\n'))
        Text.replace(Begin, Length,
                     Known.Short.str() +
                         std::string(Length - Known.Short.size(), ' '));
    }
  }
  if (Text != Source)
    SM.overrideFileContents(
        File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
}

void asc::acceptKeywordSpellings(Preprocessor &PP) {
  auto Callbacks = std::make_unique<Respeller>(PP);
  const SourceManager &SM = PP.getSourceManager();
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    Callbacks->respellFile(*Main);
  PP.addPPCallbacks(std::move(Callbacks));
}
