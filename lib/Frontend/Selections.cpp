//===- Selections.cpp - The instances of an operator's kernel -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Selections.h"
#include "asc/Basic/Annotations.h"
#include "asc/Basic/Language.h"
#include "asc/Frontend/Plugin.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace asc;
using namespace clang;
using Values = SmallVector<uint64_t>;

/// With more combinations than this, it is enough to try each value once.
static constexpr uint64_t MaxCombinations = 32;

namespace {
/// One `ASCENDC_TPL_ARGS_SEL`.
struct Selection {
  Values KernelType;
  std::vector<Values> Parameters;
};

/// An asc::keys::Choice of lib/Headers/utils/tiling/template_argument.h.
struct Choice {
  enum Role : uint8_t { Plain, Indexed, KernelType, Ignored, DataType };

  uint64_t Kind, Bits;
  Values Name, Words;
};
using Choices = std::vector<Choice>;

/// What the last `ASCENDC_TPL_ARGS_DECL` and the last `ASCENDC_TPL_SEL` say.
struct Table {
  static std::optional<Table> find(const ASTContext &Ctx);

  bool describes(const FunctionTemplateDecl &Template) const {
    return findAnnotation(*Template.getTemplatedDecl(), annotation::Kernel) &&
           llvm::equal(*Template.getTemplateParameters(), AreTypes,
                       [](const NamedDecl *Parameter, bool IsType) {
                         return IsType || !isa<TemplateTypeParmDecl>(Parameter);
                       });
  }
  /// The type that a `C_DT_*` stands for, or null.
  QualType typeOf(uint64_t Code) const;
  bool matches(const TemplateArgument &Argument, uint64_t Value) const;
  std::vector<Values> combinations() const;
  /// The arguments that a tiling key stands for, if they are selected.
  std::optional<Values> decode(uint64_t Key) const;

  const VarDecl *Variable;
  /// For each parameter, whether its values can be types.
  SmallVector<bool> AreTypes;
  Choices Declared;
  int64_t KernelTypeParameter = -1;
  std::vector<Selection> Selections = {};
  /// Each selection names each parameter once.
  bool IsComplete = true;
};
} // namespace

SmallVector<const VarDecl *> asc::findKeyTables(const ASTContext &Ctx,
                                                StringRef Kind) {
  // Their numbers are values of `__COUNTER__`, of which a file uses few.
  static constexpr unsigned MaxNumber = 256;
  SmallVector<const VarDecl *> Found;
  if (!findLibraryNamespace(Ctx, "keys"))
    return Found;
  for (unsigned Number = 0; Number != MaxNumber; ++Number)
    if (const auto *Variable = Ctx.getExternCContextDecl()
                                   ->lookup(&Ctx.Idents.get(
                                       ("__asc_" + Kind + Twine(Number)).str()))
                                   .find_first<VarDecl>())
      Found.push_back(Variable);
  return Found;
}

/// The lists that asc::keys::flatten() has written into \p Variable.
static std::vector<Choices> readLists(const VarDecl &Variable) {
  std::vector<Choices> Lists;
  if (Variable.isInvalidDecl() || !Variable.hasInit() ||
      Variable.getInit()->isValueDependent())
    return Lists;
  const APValue *Fields = Variable.evaluateValue();
  if (!Fields || !Fields->isStruct() || Fields->getStructNumFields() != 1)
    return Lists;

  const APValue &Words = Fields->getStructField(0);
  unsigned Position = 0;
  auto Next = [&] {
    return Words.getArrayInitializedElt(Position++).getInt().getZExtValue();
  };
  auto NextList = [&] {
    Values List(Next());
    for (uint64_t &Value : List)
      Value = Next();
    return List;
  };
  while (Position != Words.getArraySize())
    for (Choice &Entry : Lists.emplace_back(Next()))
      Entry = {Next(), Next(), NextList(), NextList()};
  return Lists;
}

std::optional<Table> Table::find(const ASTContext &Ctx) {
  auto Declarations = findKeyTables(Ctx, "declared"),
       Selected = findKeyTables(Ctx, "selected");
  std::vector<Choices> Declared;
  if (!Declarations.empty())
    Declared = readLists(*Declarations.back());
  if (Declared.empty() || Selected.empty())
    return std::nullopt;

  Table Result{Selected.back(),
               llvm::map_to_vector(Declared.front(),
                                   [](const Choice &Parameter) {
                                     return Parameter.Kind == Choice::DataType;
                                   }),
               Declared.front()};
  for (auto [Index, Parameter] : llvm::enumerate(Declared.front()))
    if (Parameter.Kind == Choice::KernelType)
      Result.KernelTypeParameter = static_cast<int64_t>(Index);
  for (const Choices &Entries : readLists(*Selected.back())) {
    Selection Added;
    for (const Choice &Entry : Entries)
      if (Entry.Kind == Choice::KernelType && Entry.Name.empty())
        Added.KernelType = Entry.Words;
    for (const Choice &Parameter : Declared.front()) {
      auto Named = llvm::filter_to_vector(Entries, [&](const Choice &Entry) {
        return Entry.Name == Parameter.Name;
      });
      Result.IsComplete &= Named.size() == 1;
      Added.Parameters.push_back(Named.empty() ? Values()
                                               : Named.front().Words);
    }
    if (!llvm::is_contained(Added.Parameters, Values()))
      Result.Selections.push_back(std::move(Added));
  }
  return Result;
}

QualType Table::typeOf(uint64_t Code) const {
  const auto *Alias = Variable->getType()
                          ->getAsCXXRecordDecl()
                          ->lookup(&Variable->getASTContext().Idents.get(
                              "Type" + llvm::utostr(Code)))
                          .find_first<TypedefNameDecl>();
  return Alias ? Alias->getUnderlyingType() : QualType();
}

bool Table::matches(const TemplateArgument &Argument, uint64_t Value) const {
  if (Argument.getKind() == TemplateArgument::Integral)
    return Argument.getAsIntegral().getLimitedValue() == Value;
  QualType Type = typeOf(Value);
  return Argument.getKind() == TemplateArgument::Type && !Type.isNull() &&
         ASTContext::hasSameType(Argument.getAsType(), Type);
}

static uint64_t countCombinations(const Selection &From) {
  uint64_t Count = 1;
  for (const Values &Choices : From.Parameters)
    Count = llvm::SaturatingMultiply<uint64_t>(Count, Choices.size());
  return Count;
}

std::vector<Values> Table::combinations() const {
  uint64_t Total = 0;
  for (const Selection &From : Selections)
    Total = llvm::SaturatingAdd(Total, countCombinations(From));
  bool TakesAll = Total <= MaxCombinations;

  std::vector<Values> Result;
  for (const Selection &From : Selections) {
    uint64_t Count = TakesAll ? countCombinations(From) : 1;
    for (const Values &Choices : From.Parameters)
      Count = std::max<uint64_t>(Count, Choices.size());
    for (uint64_t Number = 0; Number != Count; ++Number) {
      Values &Row = Result.emplace_back();
      uint64_t Digits = Number;
      for (const Values &Choices : From.Parameters) {
        Row.push_back(Choices[Digits % Choices.size()]);
        Digits /= TakesAll ? Choices.size() : 1;
      }
    }
  }
  return Result;
}

std::optional<Values> Table::decode(uint64_t Key) const {
  Values Row;
  for (const Choice &Parameter : Declared) {
    uint64_t Code = Key & llvm::maxUIntN(Parameter.Bits);
    Key = Parameter.Bits < 64 ? Key >> Parameter.Bits : 0;
    if (Parameter.Kind == Choice::Indexed && Code >= Parameter.Words.size())
      return std::nullopt;
    Row.push_back(Parameter.Kind == Choice::Indexed ? Parameter.Words[Code]
                                                    : Code);
  }
  bool IsSelected = llvm::any_of(Selections, [&](const Selection &From) {
    return llvm::all_of_zip(From.Parameters, Row,
                            [](const Values &Choices, uint64_t Value) {
                              return llvm::is_contained(Choices, Value);
                            });
  });
  return Key == 0 && IsSelected ? std::optional(Row) : std::nullopt;
}

static Expr *literal(const ASTContext &Ctx, uint64_t Value,
                     SourceLocation Loc) {
  return IntegerLiteral::Create(Ctx, llvm::APInt(64, Value),
                                Ctx.UnsignedLongLongTy, Loc);
}

void asc::applySelectedCores(Decl &D) {
  const auto *FD = dyn_cast<FunctionDecl>(&D);
  if (!FD || !FD->getPrimaryTemplate() ||
      !findAnnotation(D, annotation::Kernel) ||
      findAnnotation(D, annotation::Cores))
    return;
  ASTContext &Ctx = D.getASTContext();
  std::optional<Table> Known = Table::find(Ctx);
  if (!Known || !Known->describes(*FD->getPrimaryTemplate()))
    return;

  ArrayRef<TemplateArgument> Arguments =
      FD->getTemplateSpecializationArgs()->asArray();
  std::optional<uint64_t> Type;
  for (const Selection &From : Known->Selections)
    if (!From.KernelType.empty() &&
        llvm::all_of_zip(Arguments, From.Parameters,
                         [&](const auto &Argument, const Values &Choices) {
                           return llvm::any_of(Choices, [&](uint64_t Value) {
                             return Known->matches(Argument, Value);
                           });
                         }))
      Type = From.KernelType.front();
  if (int64_t Index = Known->KernelTypeParameter;
      Index >= 0 && Arguments[Index].getKind() == TemplateArgument::Integral)
    Type = Arguments[Index].getAsIntegral().getLimitedValue();

  // Each `ASCENDC_TPL_*` type of these chips, its cube and its vector cores.
  static constexpr uint64_t Shapes[][3] = {{0, 0, 1}, {1, 1, 0}, {4, 0, 1},
                                           {5, 1, 0}, {6, 1, 1}, {7, 1, 2}};
  auto Constant = [&](uint64_t Value) {
    return ConstantExpr::Create(Ctx, literal(Ctx, Value, D.getLocation()),
                                APValue(llvm::APSInt::getUnsigned(Value)));
  };
  for (auto [Code, Cube, Vector] : Shapes)
    if (Type == Code) {
      Expr *Cores[] = {Constant(Cube), Constant(Vector)};
      D.addAttr(AnnotateAttr::CreateImplicit(Ctx, annotation::Cores, Cores, 2));
    }
}

/// Returns null if it finds a fault.
static FunctionDecl *instantiate(Sema &S, FunctionTemplateDecl &Template,
                                 const Table &Known, const Values &Row) {
  ASTContext &Ctx = S.getASTContext();
  SourceLocation Loc =
      S.getSourceManager().getExpansionLoc(Known.Variable->getLocation());
  TemplateArgumentListInfo Arguments(Loc, Loc);
  for (auto [Parameter, Value] :
       llvm::zip(*Template.getTemplateParameters(), Row)) {
    QualType Type = Known.typeOf(Value);
    Arguments.addArgument(S.getTrivialTemplateArgumentLoc(
        isa<TemplateTypeParmDecl>(Parameter) && !Type.isNull()
            ? TemplateArgument(Type)
            : TemplateArgument(literal(Ctx, Value, Loc), /*IsCanonical=*/false),
        {}, Loc));
  }

  DiagnosticsEngine &Diags = S.getDiagnostics();
  DiagnosticErrorTrap Errors(Diags);
  FunctionDecl *Instance = nullptr;
  sema::TemplateDeductionInfo Deduction(Loc);
  if (S.DeduceTemplateArguments(&Template, &Arguments, Instance, Deduction) ==
      TemplateDeductionResult::Success) {
    // An editor may leave this instance for later.
    S.getASTConsumer().HandleCXXImplicitFunctionInstantiation(Instance);
    if (Instance->hasSkippedBody())
      return Instance;
    S.InstantiateFunctionDefinition(Loc, Instance, /*Recursive=*/true,
                                    /*DefinitionRequired=*/false,
                                    /*AtEndOfTU=*/true);
    applySelectedCores(*Instance);
  } else {
    Diags.Report(Template.getLocation(),
                 Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                       "%0 cannot take the arguments <%1> that "
                                       "'ASCENDC_TPL_SEL' selects"))
        << &Template
        << llvm::join(
               llvm::map_range(Row, [](uint64_t V) { return llvm::utostr(V); }),
               ", ");
  }
  return Errors.hasErrorOccurred() ? nullptr : Instance;
}

static void findKernels(const DeclContext &Scope, const Table &Known,
                        SmallVectorImpl<FunctionTemplateDecl *> &Found) {
  for (Decl *D : Scope.noload_decls())
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      findKernels(*cast<DeclContext>(D), Known, Found);
    else if (auto *Template = dyn_cast<FunctionTemplateDecl>(D);
             Template && Known.describes(*Template) &&
             Template->isThisDeclarationADefinition() &&
             !Template->isInvalidDecl() && Template->specializations().empty())
      Found.push_back(Template);
}

/// The value of `-DTILING_KEY_VAR`.
static std::optional<uint64_t> chosenKey(const Preprocessor &PP) {
  std::optional<uint64_t> Key;
  for (StringRef Macro :
       llvm::make_first_range(PP.getPreprocessorOpts().Macros))
    if (uint64_t Value = 0; Macro.consume_front("TILING_KEY_VAR=") &&
                            !Macro.consumeInteger(0, Value))
      Key = Value;
  return Key;
}

/// Makes the instance for \p Key one of the file's kernels.
static void instantiateKey(Sema &S, FunctionTemplateDecl &Template,
                           const Table &Known, uint64_t Key) {
  std::optional<Values> Row = Known.decode(Key);
  if (!Row) {
    S.Diag(Template.getLocation(),
           S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                   "'ASCENDC_TPL_SEL' selects no instance of "
                                   "%0 for the tiling key %1"))
        << &Template << llvm::utostr(Key);
    return;
  }
  FunctionDecl *Instance = instantiate(S, Template, Known, *Row);
  if (!Instance)
    return;
  SmallVector<std::string> Arguments;
  for (auto [Parameter, Value] :
       llvm::zip(*Template.getTemplateParameters(), *Row))
    Arguments.push_back((isa<TemplateTypeParmDecl>(Parameter)
                             ? "::asc::keys::Table<1>::Type"
                             : "") +
                        llvm::utostr(Value));
  Instance->addAttr(AnnotateAttr::CreateImplicit(
      S.Context,
      (annotation::KeyedInstancePrefix + llvm::join(Arguments, ", ")).str(),
      nullptr, 0));
}

void asc::instantiateSelections(Sema &S) {
  std::optional<Table> Known = Table::find(S.getASTContext());
  if (!Known || S.getDiagnostics().hasFatalErrorOccurred())
    return;
  if (!Known->IsComplete)
    S.Diag(Known->Variable->getLocation(),
           S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                   "each ASCENDC_TPL_ARGS_SEL must name each "
                                   "declared parameter once"));
  // Sema has let go of it, but needs it to copy an array with a builtin.
  llvm::SaveAndRestore Outermost(S.TUScope, S.getCurScope());
  SmallVector<FunctionTemplateDecl *> Kernels;
  findKernels(*S.getASTContext().getTranslationUnitDecl(), *Known, Kernels);
  if (std::optional<uint64_t> Key = chosenKey(S.getPreprocessor())) {
    for (FunctionTemplateDecl *Template : Kernels)
      instantiateKey(S, *Template, *Known, *Key);
    return;
  }
  // The other instances would mostly repeat an error.
  for (FunctionTemplateDecl *Template : Kernels)
    for (const Values &Row : Known->combinations())
      if (!instantiate(S, *Template, *Known, Row))
        break;
}
