//===- Inclusions.cpp - Joins a file and its headers into one text --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inclusions.h"
#include "clang/Lex/Preprocessor.h"

using namespace asc;
using namespace clang;

class Inclusions::Recorder : public PPCallbacks {
public:
  Recorder(Inclusions &Out, const Preprocessor &PP) : Out(Out), PP(PP) {}

  void InclusionDirective(SourceLocation Hash, const Token &Keyword, StringRef,
                          bool IsAngled, CharSourceRange Name,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    bool IsNext =
        Keyword.getIdentifierInfo()->getPPKeywordID() == tok::pp_include_next;
    bool QuotedInSystem = !IsAngled && Out.SM.isInSystemHeader(Hash) &&
                          !Out.SM.isWrittenInBuiltinFile(Hash);
    Out.Directives.push_back({Hash, endOf(Name), File, FileID(),
                              IsNext || QuotedInSystem,
                              SrcMgr::isSystem(Kind)});
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !Out.Directives.empty())
      Out.Directives.back().Entered = File;
  }

  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    AskedForFile = true;
  }

  void If(SourceLocation Loc, SourceRange, ConditionValueKind Value) override {
    noteCondition(Loc, Value);
  }

  void Elif(SourceLocation Loc, SourceRange, ConditionValueKind Value,
            SourceLocation) override {
    noteCondition(Loc, Value);
  }

private:
  SourceLocation endOf(CharSourceRange Range) const {
    if (Range.getEnd().isFileID())
      return Range.getEnd();
    return Lexer::getLocForEndOfToken(
        Out.SM.getExpansionRange(Range.getBegin()).getEnd(), 0, Out.SM,
        PP.getLangOpts());
  }

  /// The answer of `__has_include` depends on the file that asks.
  void noteCondition(SourceLocation Keyword, ConditionValueKind Value) {
    if (!std::exchange(AskedForFile, false))
      return;
    SourceLocation Begin =
        Lexer::getLocForEndOfToken(Keyword, 0, Out.SM, PP.getLangOpts());
    SourceLocation End = Begin;
    for (Token Next = nextToken(Keyword);
         !Next.isAtStartOfLine() && Next.isNot(tok::eof);
         Next = nextToken(Next.getLocation()))
      End = Next.getEndLoc();
    Out.Conditions.push_back({Begin, End, Value == CVK_True ? " 1" : " 0"});
  }

  Token nextToken(SourceLocation Loc) const {
    auto [File, Offset] = Out.SM.getDecomposedLoc(Loc);
    StringRef Text = Out.SM.getBufferData(File);
    Lexer Raw(Out.SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
              Text.begin() + Offset, Text.end());
    Token Tok;
    Raw.LexFromRawLexer(Tok);
    Raw.LexFromRawLexer(Tok);
    return Tok;
  }

  Inclusions &Out;
  const Preprocessor &PP;
  bool AskedForFile = false;
};

class Inclusions::Writer {
public:
  Writer(const Inclusions &In, ArrayRef<TextEdit> Edits,
         bool WithForcedIncludes)
      : SM(In.SM), OS(Text) {
    for (const TextEdit &Edit : Edits) {
      addPiece({Edit, nullptr});
      keepWithIncluders(SM.getFileID(Edit.Begin));
    }
    for (const TextEdit &Edit : In.Conditions)
      addPiece({Edit, nullptr});

    for (const Directive &D : In.Directives) {
      addPiece({{D.Begin, D.End, ""}, &D});
      if (D.Entered.isValid() && isUserFile(D.Entered))
        keepWithIncluders(D.Entered);
    }
    // In the main file, these directives would search from the wrong place.
    for (const Directive &D : In.Directives)
      if (D.Entered.isValid() && D.Relative &&
          Inlined.contains(SM.getFileID(D.Begin)))
        keepWithIncluders(D.Entered);

    // What `-include` named comes first.
    for (const Directive &D : In.Directives)
      if (WithForcedIncludes && D.Entered.isValid() &&
          !SM.getFileEntryRefForID(SM.getFileID(D.Begin)) &&
          SM.getFileID(D.Begin) != SM.getMainFileID())
        writeForcedInclude(D);
    writeFile(SM.getMainFileID());
  }

  std::string Text;

private:
  struct Piece {
    TextEdit Edit;
    const Directive *Include;
  };

  bool isUserFile(FileID File) const {
    return !SM.isInSystemHeader(SM.getLocForStartOfFile(File));
  }

  void addPiece(Piece P) {
    auto [File, Offset] = SM.getDecomposedLoc(P.Edit.Begin);
    Pieces[File].emplace(Offset, std::move(P));
  }

  void keepWithIncluders(FileID File) {
    for (; File.isValid() && Inlined.insert(File).second;
         File = SM.getFileID(SM.getIncludeLoc(File)))
      InlinedEntries.insert(SM.getFileEntryForID(File));
  }

  void writeLineDirective(SourceLocation Loc) {
    PresumedLoc Position = SM.getPresumedLoc(Loc);
    OS << "#line " << Position.getLine() << " \""
       << Lexer::Stringify(Position.getFilename()) << "\"\n";
  }

  void writeForcedInclude(const Directive &D) {
    if (Inlined.contains(D.Entered))
      writeFile(D.Entered);
    else if (!D.File->getName().ends_with("asc/prelude.h"))
      OS << SM.getBufferData(SM.getFileID(D.Begin))
                .slice(SM.getFileOffset(D.Begin), SM.getFileOffset(D.End))
         << '\n';
  }

  void writeFile(FileID File) {
    StringRef Source = SM.getBufferData(File);
    size_t Done = Source.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    writeLineDirective(SM.getLocForStartOfFile(File));

    for (const auto &[Offset, P] : Pieces[File]) {
      const Directive *Include = P.Include;
      bool Stays =
          Include &&
          !(Include->Entered.isValid()
                ? Inlined.contains(Include->Entered)
                : InlinedEntries.contains(&Include->File->getFileEntry()));
      if (Stays || Offset < Done)
        continue;

      OS << Source.slice(Done, Offset);
      Done = SM.getFileOffset(P.Edit.End);
      if (Include && Include->Entered.isValid()) {
        writeFile(Include->Entered);
        writeLineDirective(P.Edit.End);
      } else {
        OS << P.Edit.Text
           << std::string(Source.slice(Offset, Done).count('\n'), '\n');
      }
    }
    OS << Source.substr(Done);
    if (!StringRef(Text).ends_with("\n"))
      OS << '\n';
    // A macro's definition must not go on into what follows the file.
    if (Source.rtrim().ends_with('\\'))
      OS << '\n';
  }

  const SourceManager &SM;
  llvm::raw_string_ostream OS;
  std::map<FileID, std::map<unsigned, Piece>> Pieces;
  llvm::DenseSet<FileID> Inlined;
  llvm::DenseSet<const FileEntry *> InlinedEntries;
};

Inclusions::Inclusions(Preprocessor &PP) : SM(PP.getSourceManager()) {
  PP.addPPCallbacks(std::make_unique<Recorder>(*this, PP));
}

std::string Inclusions::flatten(ArrayRef<TextEdit> Edits,
                                bool WithForcedIncludes) const {
  return Writer(*this, Edits, WithForcedIncludes).Text;
}
