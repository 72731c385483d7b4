//===- HostTiling.cpp - The tiling structs of host code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang parses the header with macros of ours, so conditions, typedefs and
// constant sizes mean what they mean to the host. The toolkit's headers are
// missing, so the rest of the file is full of errors. Only one within a struct
// counts, and makes that struct unusable.
//
//===----------------------------------------------------------------------===//

#include "HostTiling.h"
#include "SideReader.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Parse/ParseAST.h"
#include "llvm/Support/Path.h"

using namespace asc;
using namespace clang;

static constexpr StringRef Definitions = R"(
#define BEGIN_TILING_DATA_DEF(name) struct [[clang::annotate("tiling")]] name {
#define TILING_DATA_FIELD_DEF(type, name) type name;
#define TILING_DATA_FIELD_DEF_ARR(type, size, name) type name[size];
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name;
#define END_TILING_DATA_DEF };
#define REGISTER_TILING_DATA_CLASS(op, name) static_assert(true, #op " " #name);
#define __ASC_INTEGERS(bits) \
  using int##bits##_t = __INT##bits##_TYPE__; \
  using uint##bits##_t = __UINT##bits##_TYPE__;
namespace std {
__ASC_INTEGERS(8) __ASC_INTEGERS(16) __ASC_INTEGERS(32) __ASC_INTEGERS(64)
using size_t = __SIZE_TYPE__;
}
using namespace std;
)";

/// Stand-ins for the library's structs, which a kernel has from its own header.
static constexpr StringRef LibraryStructs =
#define __ASC_TILING(name, ...)                                                \
  "struct [[clang::annotate(\"library\")]] " #name " {};\n"
#include "kernel_tiling/library_tilings.def"
    ;

namespace {
/// Keeps our macros when `-I` leads to the toolkit's.
class MacroKeeper : public PPCallbacks {
public:
  explicit MacroKeeper(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    IdentifierInfo *II = Name.getIdentifierInfo();
    const MacroDirective *Old = New->getPrevious();
    if (Old && Old->isDefined() && II->getName().contains("TILING_DATA_") &&
        PP.getSourceManager().isWrittenInBuiltinFile(
            Old->getMacroInfo()->getDefinitionLoc()))
      PP.appendDefMacroDirective(II,
                                 const_cast<MacroInfo *>(Old->getMacroInfo()));
  }

private:
  Preprocessor &PP;
};
} // namespace

static bool isMarked(const RecordDecl *RD, StringRef As) {
  const auto *Mark = RD ? RD->getAttr<AnnotateAttr>() : nullptr;
  return Mark && Mark->getAnnotation() == As;
}

static void addMember(const FieldDecl &Field, TilingStruct &To) {
  const ASTContext &Ctx = Field.getASTContext();
  QualType Element = Field.getType().getCanonicalType();
  std::string Bounds;
  while (const auto *Array = Ctx.getAsConstantArrayType(Element)) {
    Bounds += "[" + llvm::utostr(Array->getZExtSize()) + "]";
    Element = Array->getElementType();
  }

  std::string Type;
  const RecordDecl *Inner = Element->getAsRecordDecl();
  if (isMarked(Inner, "tiling"))
    Type = To.Nested.emplace_back(Inner->getName());
  else if (isMarked(Inner, "library"))
    Type = "::AscendC::tiling::" + Inner->getNameAsString();
  else if (Element->isBuiltinType() && !Field.isInvalidDecl())
    Type = Element.getAsString(Ctx.getPrintingPolicy());
  else if (To.Problem.empty())
    To.Problem = "its field '" + Field.getNameAsString() +
                 "' is neither a number nor a tiling struct";
  To.Members += " " + Type + " " + Field.getNameAsString() + Bounds + ";";
}

static TilingStruct describe(const RecordDecl &RD,
                             const TextDiagnosticBuffer &Errors) {
  const SourceManager &SM = RD.getASTContext().getSourceManager();
  CharSourceRange Range = SM.getExpansionRange(RD.getSourceRange());
  PresumedLoc Start = SM.getPresumedLoc(Range.getBegin());
  TilingStruct Result;
  Result.Name = RD.getName();
  Result.Place = "#line " + llvm::utostr(Start.getLine()) + " \"" +
                 Lexer::Stringify(Start.getFilename()) + "\"\n";
  for (const auto &[Loc, Message] :
       llvm::make_range(Errors.err_begin(), Errors.err_end()))
    if (Result.Problem.empty() && Loc.isValid() && Range.isValid() &&
        SM.isPointWithin(SM.getExpansionLoc(Loc), Range.getBegin(),
                         Range.getEnd()))
      Result.Problem = "its definition cannot be read: " + Message;
  if (Result.Problem.empty() && (RD.isInvalidDecl() || Range.isInvalid()))
    Result.Problem = "its definition cannot be read: a type or a size in it "
                     "depends on a header that was not found";
  for (const FieldDecl *Field : RD.fields())
    addMember(*Field, Result);
  return Result;
}

static void collect(const DeclContext &Scope,
                    const TextDiagnosticBuffer &Errors, HostTiling &Found) {
  for (const Decl *D : Scope.decls()) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
      collect(*cast<DeclContext>(D), Errors, Found);
    } else if (const auto *RD = dyn_cast<RecordDecl>(D)) {
      if (isMarked(RD, "tiling") && RD->isThisDeclarationADefinition())
        Found.Structs.push_back(describe(*RD, Errors));
    } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(D)) {
      const SourceManager &SM = D->getASTContext().getSourceManager();
      if (SM.isWrittenInBuiltinFile(SM.getSpellingLoc(D->getLocation())))
        Found.Registered.emplace_back(
            cast<StringLiteral>(Assertion->getMessage())
                ->getString()
                .split(' '));
    }
  }
}

/// Host code names another operator's header from its repository's root, which
/// only the host's build searches. So add the CMake folders above \p Header.
static CompilerInvocation withProjectFolders(CompilerInvocation Job,
                                             StringRef Header,
                                             llvm::vfs::FileSystem &Files) {
  for (StringRef Folder = llvm::sys::path::parent_path(Header); !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    if (Files.exists(Folder + "/CMakeLists.txt"))
      Job.getHeaderSearchOpts().AddPath(Folder, frontend::Angled,
                                        /*IsFramework=*/false,
                                        /*IgnoreSysRoot=*/true);
  return Job;
}

HostTiling::HostTiling(const CompilerInvocation &Job, StringRef Header,
                       const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  TextDiagnosticBuffer Errors;
  SideReader Reader(withProjectFolders(Job, Header, *Files), Header, Files,
                    Errors);
  if (!Reader.isOpen())
    return;
  Preprocessor &PP = Reader.getPreprocessor();
  PP.setPredefines(PP.getPredefines() + Definitions.str() +
                   LibraryStructs.str());
  PP.addPPCallbacks(std::make_unique<MacroKeeper>(PP));
  Reader.createASTContext();
  ASTConsumer Nothing;
  ParseAST(PP, &Nothing, Reader.getASTContext(), /*PrintStats=*/false,
           TU_Complete, nullptr, /*SkipFunctionBodies=*/true);
  collect(*Reader.getASTContext().getTranslationUnitDecl(), Errors, *this);
  FilesRead = Reader.files();
}
