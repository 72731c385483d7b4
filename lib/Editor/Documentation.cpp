//===- Documentation.cpp - The text that hover shows for the API ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/Call.h"
#include "asc/Basic/Language.h"
#include "asc/Editor/Editor.h"
#include "asc/Intrinsics/Intrinsics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace asc;
using namespace clang;

/// The type of a parameter, a template parameter or `parameter.field`, or null.
static QualType typeOf(const FunctionDecl &FD, StringRef Subject) {
  StringRef Name = Subject.split('.').first, Field = Subject.split('.').second;
  SmallVector<const NamedDecl *> Parameters(FD.parameters());
  if (const FunctionTemplateDecl *Template =
          FD.getPrimaryTemplate() ? FD.getPrimaryTemplate()
                                  : FD.getDescribedFunctionTemplate())
    llvm::append_range(Parameters, *Template->getTemplateParameters());
  const auto *Found = llvm::find_if(Parameters, [&](const NamedDecl *Each) {
    return Each->getName() == Name && isa<ValueDecl>(Each);
  });
  if (Found == Parameters.end())
    return {};
  QualType Type = cast<ValueDecl>(*Found)->getType().getNonReferenceType();
  if (Field.empty())
    return Type;
  const RecordDecl *Struct = Type->getAsRecordDecl();
  const FieldDecl *Member =
      Struct ? Struct->lookup(&FD.getASTContext().Idents.get(Field))
                   .find_first<FieldDecl>()
             : nullptr;
  return Member ? Member->getType() : QualType();
}

/// The enumerators that meet \p Rule, if its subject is of an enumeration.
static SmallVector<StringRef> enumeratorsFor(const Constraint &Rule,
                                             const FunctionDecl &FD) {
  QualType Type = typeOf(FD, Rule.Subject);
  const EnumDecl *Enum = Type.isNull() ? nullptr : Type->getAsEnumDecl();
  if (!Enum)
    return {};
  SmallVector<StringRef> Names;
  for (const EnumConstantDecl *Each : Enum->enumerators()) {
    int64_t Number = Each->getInitVal().getExtValue();
    if (Rule.TheKind == Constraint::OneOf
            ? llvm::is_contained(Rule.Values, Number)
            : Rule.TheKind == Constraint::InRange && Rule.Values[0] <= Number &&
                  Number <= Rule.Values[1])
      Names.push_back(Each->getName());
  }
  return Names;
}

/// The table knows only numbers, so its sentences have no enumerators.
static std::string nameEnumerators(std::string Text, const Intrinsic &Record,
                                   const FunctionDecl &FD) {
  for (const Constraint &Rule : Record.Constraints) {
    SmallVector<StringRef> Names = enumeratorsFor(Rule, FD);
    if (Names.empty())
      continue;
    std::string Start = ("`" + Rule.Subject + "` must be ").str();
    // A line may end between any two words.
    std::string Old = llvm::Regex::escape(Start + Rule.Requirement.str());
    llvm::Regex Sentence(llvm::join(llvm::split(Old, ' '), "[ \n]+"));
    Start += Names.size() > 1 ? "one of `" : "`";
    Text = Sentence.sub((Start + Twine(llvm::join(Names, "`, `")) + "`").str(),
                        Text);
  }
  return Text;
}

std::string editor::documentationOf(
    const NamedDecl &D,
    llvm::function_ref<std::string(const NamedDecl &)> CommentOf) {
  // The plugin has put off loading the preamble's comments.
  ASTContext &Ctx = D.getASTContext();
  const SourceManager &SM = Ctx.getSourceManager();
  if (!Ctx.Comments.getCommentsInFile(
          SM.getFileID(SM.getFileLoc(D.getLocation()))))
    Ctx.CommentsLoaded = false;
  std::string Text = CommentOf(D);
  const FunctionDecl *FD = D.getAsFunction();
  if (!FD)
    return Text;
  for (const auto *Mark : FD->specific_attrs<AnnotateAttr>()) {
    const Intrinsic *Record = findIntrinsic(Mark->getAnnotation());
    if (!Record)
      continue;
    // asc-tblgen puts the comment of a hand-written function on a stand-in.
    if (const NamespaceDecl *StandIns = findLibraryNamespace(Ctx, "records");
        StandIns && Text.empty())
      for (const NamedDecl *StandIn :
           StandIns->lookup(&Ctx.Idents.get(Record->Record)))
        Text = CommentOf(*StandIn);
    Text = nameEnumerators(std::move(Text), *Record, *FD);
  }
  return Text;
}
