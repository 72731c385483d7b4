//===- LeadingIncludes.cpp - The library headers that a file starts with --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cache/LeadingIncludes.h"
#include "asc/Frontend/Plugin.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace asc;
using namespace clang;

/// The first of \p Job's directories that has \p Name, among the groups from
/// \p First to \p Last. Empty if there is none.
static StringRef directoryOf(const CompilerInvocation &Job, StringRef Name,
                             frontend::IncludeDirGroup First,
                             frontend::IncludeDirGroup Last,
                             llvm::vfs::FileSystem &Files) {
  for (const auto &Directory : Job.getHeaderSearchOpts().UserEntries)
    if (Directory.Group >= First && Directory.Group <= Last &&
        Files.exists(Directory.Path + "/" + Name))
      return Directory.Path;
  return "";
}

bool asc::isShadowed(const CompilerInvocation &Job, StringRef Name,
                     llvm::vfs::FileSystem &Files) {
  return !directoryOf(Job, Name, frontend::Quoted, frontend::Angled, Files)
              .empty();
}

namespace {
/// Reads the directives that a text starts with.
class DirectiveReader {
public:
  struct Directive {
    /// From the `#` to the last token; the word after the `#`; and the rest.
    StringRef Whole, Keyword, Operand;
  };

  DirectiveReader(StringRef Text, const LangOptions &Language)
      : Raw(SourceLocation(), Language, Text.begin(), Text.begin(),
            Text.end()) {
    advance();
  }

  /// It has no keyword if anything else comes next.
  Directive next() {
    if (Next.isNot(tok::hash))
      return {};
    const char *Hash = advance().begin();
    if (Next.isAtStartOfLine() || Next.is(tok::eof))
      return {};
    StringRef Keyword = advance();
    const char *End = Keyword.end(), *Begin = Spelling.begin();
    while (!Next.isAtStartOfLine() && Next.isNot(tok::eof))
      End = advance().end();
    return {StringRef(Hash, End - Hash), Keyword,
            Begin < End ? StringRef(Begin, End - Begin) : ""};
  }

private:
  /// Returns the spelling of the token that it leaves behind.
  StringRef advance() {
    Raw.LexFromRawLexer(Next);
    return std::exchange(Spelling, {Raw.getBufferLocation() - Next.getLength(),
                                    Next.getLength()});
  }

  Lexer Raw;
  Token Next;
  StringRef Spelling;
};

class Search {
public:
  Search(const CompilerInvocation &Job, llvm::vfs::FileSystem &Files,
         LeadingIncludes &Found)
      : Job(Job), Files(Files), Found(Found) {}

  /// Goes through \p Text, which is that of \p Path, and on into the first of
  /// the user's headers that it includes.
  void read(StringRef Path, StringRef Text);

private:
  bool isNewGuard(StringRef Macro);
  bool takeInclude(const DirectiveReader::Directive &Include,
                   StringRef Includer);
  void enter(const Twine &Header);
  StringRef systemDirectoryOf(StringRef Name) const {
    return directoryOf(Job, Name, frontend::System, frontend::After, Files);
  }
  bool canBeRepeated(StringRef Name) const;

  const CompilerInvocation &Job;
  llvm::vfs::FileSystem &Files;
  LeadingIncludes &Found;
  /// Within a guard or a header, directives cannot be skipped, so the
  /// preprocessor meets them once more.
  bool IsNested = false;
  llvm::StringSet<> Guards, Names;
  /// A header with no guard may include itself.
  unsigned HeadersLeft = 16;
};
} // namespace

/// Whether \p Macro is undefined, and has a name that only a header's guard
/// has. One such as `_MATH_H` may be a system header's.
bool Search::isNewGuard(StringRef Macro) {
  static const llvm::Regex Guard("^([A-Za-z0-9_]+_H(PP)?_+|"
                                 "[A-Za-z][A-Za-z0-9_]*_H(PP)?)$");
  return Guard.match(Macro) && Guards.insert(Macro).second &&
         llvm::none_of(
             Job.getPreprocessorOpts().Macros, [&](const auto &Given) {
               return StringRef(Given.first).split('=').first == Macro;
             });
}

/// Whether a second inclusion of \p Name is known to change nothing, as with
/// our headers and those of the C++ library.
bool Search::canBeRepeated(StringRef Name) const {
  StringRef Ours = llvm::sys::path::parent_path(systemDirectoryOf(Prelude));
  return Name.find_first_of("./") == StringRef::npos ||
         (!Ours.empty() && systemDirectoryOf(Name).starts_with(Ours));
}

void Search::enter(const Twine &Header) {
  // What a pipe holds can be read only once.
  llvm::ErrorOr<llvm::vfs::Status> Status = Files.status(Header);
  if (HeadersLeft == 0 || !Status || !Status->isRegularFile())
    return;
  --HeadersLeft;
  IsNested = true;
  if (auto Buffer = Files.getBufferForFile(Header))
    read(Header.str(), (*Buffer)->getBuffer());
}

/// Returns whether the directives after it still lead.
bool Search::takeInclude(const DirectiveReader::Directive &Include,
                         StringRef Includer) {
  StringRef Name = Include.Operand;
  bool IsQuoted = Name.consume_front("\"");
  if (!(IsQuoted || Name.consume_front("<")) ||
      !Name.consume_back(IsQuoted ? "\"" : ">") || Name.empty() ||
      llvm::sys::path::is_absolute(Name))
    return false;

  SmallString<256> Beside = llvm::sys::path::parent_path(Includer);
  llvm::sys::path::append(Beside, Name);
  if (IsQuoted && Files.exists(Beside)) {
    enter(Beside);
    return false;
  }
  if (isShadowed(Job, Name, Files)) {
    StringRef Directory = IsQuoted ? directoryOf(Job, Name, frontend::Quoted,
                                                 frontend::Quoted, Files)
                                   : "";
    if (Directory.empty())
      Directory =
          directoryOf(Job, Name, frontend::Angled, frontend::Angled, Files);
    if (!Directory.empty())
      enter(Directory + "/" + Name);
    return false;
  }

  if (systemDirectoryOf(Name).empty() || (IsNested && !canBeRepeated(Name)))
    return false;
  if (Names.insert(Name).second || !IsNested)
    Found.Directives += ("#include " + Include.Operand + "\n").str();
  if (!IsNested)
    Found.Places.push_back(Include.Whole);
  return true;
}

void Search::read(StringRef Path, StringRef Text) {
  DirectiveReader Reader(Text, Job.getLangOpts());
  for (;;) {
    DirectiveReader::Directive Next = Reader.next();
    if (Next.Keyword == "line") {
      Found.FollowsLineDirective |= !IsNested;
    } else if (Next.Keyword == "pragma" && Next.Operand == "once") {
      IsNested = true;
    } else if (Next.Keyword == "ifndef" && isNewGuard(Next.Operand)) {
      DirectiveReader::Directive Definition = Reader.next();
      if (Definition.Keyword != "define" || Definition.Operand != Next.Operand)
        return;
      IsNested = true;
    } else if (Next.Keyword != "include" ||
               // A comment that ends in a backslash must be seen, and
               // diagnosed.
               Text.take_front(Next.Whole.end() - Text.begin())
                   .contains('\\') ||
               !takeInclude(Next, Path)) {
      return;
    }
  }
}

LeadingIncludes::LeadingIncludes(const CompilerInvocation &Job, StringRef Text,
                                 llvm::vfs::FileSystem &Files) {
  Search(Job, Files, *this)
      .read(Job.getFrontendOpts().Inputs.front().getFile(), Text);
}
