//===- Launchers.cpp - Kernels for foreign callers ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Lowering/Launchers.h"
#include "Rewrites.h"
#include "TokenEditor.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/UserCodeVisitor.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace asc;
using namespace clang;
using llvm::formatv;

static constexpr llvm::StringLiteral InstanceVariable = "__asc_instance";

static constexpr llvm::StringLiteral Preamble =
    "\n#line 1 \"<launchers>\"\n#include \"asc/emu/host/Harness.h\"\n";

static constexpr llvm::StringLiteral Exported =
    "__attribute__((visibility(\"default\")))";

namespace {
struct KernelFinder : UserCodeVisitor {
  explicit KernelFinder(ASTContext &Ctx) : UserCodeVisitor(Ctx) {
    ShouldVisitTemplateInstantiations = false;
    TraverseAST(Ctx);
  }

  bool TraverseStmt(Stmt *) override { return true; }

  bool VisitFunctionDecl(FunctionDecl *FD) override {
    if (FD->doesThisDeclarationHaveABody() &&
        kindOf(*FD) == FunctionKind::Kernel)
      Definitions.push_back(FD);
    return true;
  }

  bool VisitVarDecl(VarDecl *VD) override {
    if (VD->getIdentifier() && VD->getName() == InstanceVariable)
      Instance = VD;
    return true;
  }

  std::vector<const FunctionDecl *> Definitions;
  const VarDecl *Instance = nullptr;
};
} // namespace

std::string asc::instantiation(StringRef Name) {
  // The file may end in a backslash.
  return formatv("\n\n#line 1 \"<instantiation>\"\n"
                 "[[maybe_unused]] static constexpr auto {0} = {1};\n",
                 InstanceVariable, Name);
}

std::vector<KernelEntry> asc::kernelsOf(ASTContext &Ctx) {
  KernelFinder Found(Ctx);
  PrintingPolicy Policy = Ctx.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  auto NameOf = [&](const FunctionDecl &FD) {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    FD.printQualifiedName(OS, Policy);
    return Name;
  };

  std::vector<KernelEntry> Kernels;
  for (const FunctionDecl *FD : Found.Definitions) {
    const DeclContext *Scope = FD->getDeclContext()->getRedeclContext();
    if (FD->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
        !Scope->isFileContext() ||
        llvm::count_if(Scope->lookup(FD->getDeclName()),
                       [](const NamedDecl *D) { return D->getAsFunction(); }) !=
            1)
      continue;
    Kernels.push_back({FD, NameOf(*FD), "::" + NameOf(*FD)});
  }

  for (const FunctionDecl *FD : Found.Definitions)
    if (const FunctionTemplateDecl *Template =
            FD->getDescribedFunctionTemplate())
      for (const FunctionDecl *Instance : Template->specializations())
        for (const auto *Mark : Instance->specific_attrs<AnnotateAttr>())
          if (StringRef Arguments = Mark->getAnnotation();
              Arguments.consume_front(annotation::KeyedInstancePrefix))
            Kernels.push_back({Instance, NameOf(*FD),
                               formatv("::{0}<{1}>", NameOf(*FD), Arguments)});

  if (const Expr *Init = Found.Instance ? Found.Instance->getInit() : nullptr)
    if (const auto *FD = dyn_cast_or_null<FunctionDecl>(
            Init->IgnoreParenImpCasts()->getReferencedDeclOfCallee());
        FD && FD->isDefined() && kindOf(*FD) == FunctionKind::Kernel)
      Kernels.push_back(
          {FD->getDefinition(),
           Lexer::getSourceText(
               Ctx.getSourceManager().getExpansionRange(Init->getSourceRange()),
               Ctx.getSourceManager(), Ctx.getLangOpts())
               .str(),
           InstanceVariable.str()});
  return Kernels;
}

/// The type that stands for a kernel's parameter of type \p T in a header that
/// any C++ compiler reads. A struct is passed by its address.
static std::string foreignType(QualType T, const ASTContext &Ctx) {
  if (T->isRecordType())
    return "const void *";
  if (T->isPointerType())
    return T->getPointeeType().isConstQualified() ? "const void *" : "void *";
  return T.getCanonicalType().getUnqualifiedType().getAsString(
      Ctx.getPrintingPolicy());
}

std::string asc::aclLaunchers(ArrayRef<KernelEntry> Kernels) {
  std::string Text = Preamble.str();
  for (const KernelEntry &K : Kernels) {
    const FunctionDecl &FD = *K.Definition;
    if (!FD.isExternallyVisible() || FD.isInlined() ||
        !(FD.isExternC() || K.Name == FD.getName()))
      continue;
    std::string Types, Parameters, Addresses;
    for (auto [Index, Parameter] : llvm::enumerate(FD.parameters())) {
      QualType T = Parameter->getType();
      std::string Type = foreignType(T, FD.getASTContext());
      Types += ", " + Type;
      Parameters += formatv(", {0} __asc_{1}", Type, Index);
      Addresses +=
          formatv("{0}__asc_{1}, ", T->isRecordType() ? "" : "&", Index);
    }
    // tools/cmake/ASC/ASCLaunchHeaders.cmake finds the string in the library,
    // which is all that a compiler cache restores.
    Text += formatv(
        R"(extern "C" {0} uint32_t aclrtlaunch_{1}(uint32_t __asc_blocks, void *__asc_stream{2}) {{
  __attribute__((used, retain)) static const char __asc_declaration[] =
      "\nasc-launcher: aclrtlaunch_{1}(uint32_t numBlocks, aclrtStream stream{3})\n";
  const void *__asc_arguments[] = {{{4}nullptr};
  return ::asc::emu::launchWith({5}, {{__asc_blocks, {{}, 0, __asc_stream}, __asc_arguments);
}
)",
        Exported, FD.getName(), Parameters, Types, Addresses, K.Address);
  }
  return Text;
}

std::string asc::kernelTable(ArrayRef<KernelEntry> Kernels) {
  std::string Text = Preamble.str();
  llvm::raw_string_ostream OS(Text);
  OS << "extern \"C\" " << Exported
     << " const ::asc::emu::NamedKernel __asc_kernels[] = {\n";
  for (const KernelEntry &K : Kernels) {
    OS << "    ::asc::emu::namedKernel<" << K.Address << ">(\"";
    OS.write_escaped(K.Name) << "\"),\n";
  }
  OS << "    {}};\n";
  return Text;
}

/// The parameter of \p Kernel that is its workspace, and the function of the
/// emulator that takes it.
static std::pair<const ParmVarDecl *, StringRef>
findWorkspace(const FunctionDecl &Kernel, Preprocessor &PP, bool HasLaunchers) {
  ArrayRef<ParmVarDecl *> Parameters = Kernel.parameters();
  for (const ParmVarDecl *Parameter : Parameters)
    if (findAnnotation(*Parameter, annotation::Workspace))
      return {Parameter, "splitWorkspace"};
  if (HasLaunchers && PP.isMacroDefined("HAVE_WORKSPACE") &&
      !Parameters.empty())
    return {Parameters
                .drop_back(Parameters.size() > 1 &&
                           PP.isMacroDefined("HAVE_TILING"))
                .back(),
            "splitWorkspace"};
  if (PP.isMacroDefined("__ASC_OPERATOR__") && Parameters.size() > 1)
    // The Python package defines the macro when it launches as the vendor's
    // framework does.
    return {Parameters.drop_back().back(),
            PP.isMacroDefined("__ASC_FRAMEWORK__") ? "splitWorkspace"
                                                   : "assumeWorkspace"};
  return {};
}

void asc::takeWorkspaces(ASTContext &Ctx, Preprocessor &PP, TokenEditor &Editor,
                         bool HasLaunchers) {
  for (const FunctionDecl *FD : KernelFinder(Ctx).Definitions) {
    auto [Parameter, Taker] = findWorkspace(*FD, PP, HasLaunchers);
    // The host's view has no bodies.
    if (FD->getBody()->children().empty() || !Parameter ||
        Parameter->getName().empty() || !Parameter->getType()->isPointerType())
      continue;
    SourceLocation Brace = FD->getBody()->getBeginLoc();
    Editor.replace(Brace,
                   formatv("{0} ::asc::emu::{1}((void *)&{2});",
                           Editor.text(Brace), Taker, Parameter->getName()));
  }
}
