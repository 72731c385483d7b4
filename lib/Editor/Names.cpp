//===- Names.cpp - What the names in a file stand for ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace asc::editor;
using namespace clang;

/// A hover that listed more would hide the declaration.
static constexpr size_t MostPlacements = 8;

static void mergeUsage(MemoryMap::Usage &Into, const MemoryMap::Usage &From) {
  for (auto [Ours, Theirs] : llvm::zip_equal(Into, From))
    if (Ours && Theirs)
      Ours = {std::max(Ours->Bytes, Theirs->Bytes),
              Ours->IsExact && Theirs->IsExact};
    else if (Theirs)
      Ours = Theirs;
}

void Name::merge(const Name &Other) {
  Length = Other.Length;
  Target = Other.Target;
  for (const Placement &Each : Other.Buffers)
    addPlacement(Buffers, Each);
  mergeUsage(Used, Other.Used);
  for (const Declaration &Field : Other.Fields)
    if (!llvm::is_contained(Fields, Field))
      Fields.push_back(Field);
}

static std::string sentenceFor(const Placement &Where) {
  std::string Text = describe(Where.Memory).Name + std::string(": ");
  if (Where.Count != 1)
    Text +=
        (Where.Count ? std::to_string(*Where.Count) + " " : "") + "buffers of ";
  Text +=
      Where.Bytes ? std::to_string(*Where.Bytes) + " bytes" : "unknown size";
  if (Where.Offset)
    Text += " at offset " + std::to_string(*Where.Offset);
  return Text;
}

std::vector<std::string> Name::describeMemory() const {
  std::vector<std::string> Lines;
  for (const Placement &Each : ArrayRef(Buffers).take_front(MostPlacements))
    Lines.push_back(sentenceFor(Each));
  if (Buffers.size() > MostPlacements)
    Lines.push_back(
        llvm::formatv("and {0} more", Buffers.size() - Lines.size()));
  for (auto [Index, Count] : llvm::enumerate(Used)) {
    auto Memory = static_cast<Space>(Index);
    if (Count)
      Lines.push_back(llvm::formatv(
          "{0}: uses {1} of {2} bytes", describe(Memory).Name,
          Count->IsExact      ? std::to_string(Count->Bytes)
          : Count->Bytes != 0 ? "at least " + std::to_string(Count->Bytes)
                              : "an unknown part",
          Target->size(Memory)));
  }
  return Lines;
}

static std::optional<Declaration> declarationOf(const FieldDecl &Field) {
  const SourceManager &SM = Field.getASTContext().getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Field.getLocation()));
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  if (!Entry)
    return std::nullopt;
  SmallString<256> Path = Entry->getName();
  SM.getFileManager().makeAbsolutePath(Path);
  if (StringRef Real = Entry->getFileEntry().tryGetRealPathName();
      !Real.empty())
    Path = Real;
  return Declaration{Path.str().str(), SM.getLineNumber(File, Offset) - 1,
                     SM.getColumnNumber(File, Offset) - 1,
                     static_cast<unsigned>(Field.getName().size())};
}

void NameCollector::finish(Program &P) {
  const SourceManager &SM = P.Ctx.getSourceManager();
  // The entry for \p D where \p Loc spells its name, or null.
  auto NameAt = [&](SourceLocation Loc, const NamedDecl &D) -> Name * {
    auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
    if (File != SM.getMainFileID() || !D.getIdentifier())
      return nullptr;
    Name &Entry = Found[Offset];
    Entry.Length = D.getName().size();
    Entry.Target = P.Opts.Target;
    return &Entry;
  };
  auto AddBuffers = [&](SourceLocation Loc, const ValueDecl *D) {
    if (auto Known = Memory.Buffers.find(D); Known != Memory.Buffers.end())
      if (Name *Entry = NameAt(Loc, *D))
        for (const Placement &Each : Known->second)
          addPlacement(Entry->Buffers, Each);
  };
  // Most templates name the same few fields again and again.
  llvm::DenseMap<const FieldDecl *, std::optional<Declaration>> Declarations;
  auto AddField = [&](const MemberExpr &Use) {
    const auto *Field = dyn_cast<FieldDecl>(Use.getMemberDecl());
    // clangd finds the members of the template's own class.
    if (!Field || Use.isImplicitAccess())
      return;
    Name *Entry = NameAt(Use.getMemberLoc(), *Field);
    if (!Entry)
      return;
    auto [Known, IsNew] = Declarations.try_emplace(Field);
    std::optional<Declaration> &Where = Known->second;
    if (IsNew)
      Where = declarationOf(*Field);
    if (Where && !llvm::is_contained(Entry->Fields, *Where))
      Entry->Fields.push_back(*Where);
  };

  Memory.addVariables(P);
  for (const auto &[Kernel, Used] : Memory.Kernels)
    if (Name *Entry = NameAt(Kernel->getLocation(), *Kernel))
      mergeUsage(Entry->Used, Used);
  for (const ValueDecl *D : llvm::make_first_range(Memory.Buffers))
    AddBuffers(D->getLocation(), D);
  for (const FunctionDecl *FD : P.functions()) {
    if (!SM.isWrittenInMainFile(SM.getFileLoc(FD->getBody()->getBeginLoc())))
      continue;
    for (const Stmt *S : P.statements(*FD)) {
      if (const auto *Variable = dyn_cast<DeclRefExpr>(S))
        AddBuffers(Variable->getLocation(), Variable->getDecl());
      if (const auto *Member = dyn_cast<MemberExpr>(S)) {
        AddBuffers(Member->getMemberLoc(), Member->getMemberDecl());
        AddField(*Member);
      }
    }
  }
  for (Name &Entry : llvm::make_second_range(Found))
    llvm::sort(Entry.Buffers, [](const Placement &A, const Placement &B) {
      return std::tie(A.Memory, A.Offset, A.Bytes, A.Count) <
             std::tie(B.Memory, B.Offset, B.Bytes, B.Count);
    });
}
