//===- KernelDescription.cpp - Signatures and layouts as JSON -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Basic/UserCodeVisitor.h"
#include "asc/Lowering/Launchers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace asc;
using namespace clang;
namespace json = llvm::json;

/// Changes when a reader of the old format could misread the new.
static constexpr int FormatVersion = 1;

namespace {
/// Describes types, and each struct among them once.
class TypeDescriber : public UserCodeVisitor {
public:
  TypeDescriber(ASTContext &Ctx, json::Object &Structs)
      : UserCodeVisitor(Ctx), Ctx(Ctx), Structs(Structs) {}

  json::Value describe(QualType T);
  std::string nameOf(QualType T);

  bool VisitCXXRecordDecl(CXXRecordDecl *RD) override {
    if (RD->isThisDeclarationADefinition() && !RD->isDependentType() &&
        !RD->isLambda() && RD->isTriviallyCopyable())
      describe(Ctx.getCanonicalTagType(RD));
    return true;
  }

private:
  bool addFields(const CXXRecordDecl &RD, uint64_t Start, json::Array &Fields);
  bool addStruct(const CXXRecordDecl &RD, const std::string &Name);

  ASTContext &Ctx;
  json::Object &Structs;
  llvm::StringMap<SmallVector<const RecordDecl *, 1>> Namesakes;
};

/// Finds the structs that a pointer parameter is read as, in its function and
/// in those that it is passed on to.
class ReadFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ReadFinder(const ParmVarDecl &Parameter) { follow(Parameter); }

  bool VisitExplicitCastExpr(ExplicitCastExpr *Cast) override {
    if (isPointer(*Cast->getSubExpr()))
      add(Cast->getType()->getPointeeType());
    return true;
  }

  bool VisitCallExpr(CallExpr *Call) override;

  llvm::SetVector<const RecordDecl *> Structs;

private:
  void follow(const ParmVarDecl &Parameter) {
    if (Pointers.insert(&Parameter).second)
      TraverseStmt(cast<FunctionDecl>(Parameter.getDeclContext())->getBody());
  }

  bool isPointer(const Expr &E) const {
    const auto *Use = dyn_cast<DeclRefExpr>(E.IgnoreParenCasts());
    return Use && Pointers.contains(Use->getDecl());
  }

  void add(QualType T) {
    if (const RecordDecl *RD = T.isNull() ? nullptr : T->getAsRecordDecl())
      Structs.insert(RD);
  }

  llvm::SmallPtrSet<const Decl *, 4> Pointers;
};
} // namespace

bool ReadFinder::VisitCallExpr(CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || !Callee->hasBody(Callee) || isa<CXXOperatorCallExpr>(Call))
    return true;

  // Its arguments are the macro's name, the copy, the pointer and an offset.
  if (Callee->getQualifiedNameAsString() == "asc::emu::readTiling") {
    const auto *Member =
        dyn_cast<OffsetOfExpr>(Call->getArg(3)->IgnoreParenImpCasts());
    if (isPointer(*Call->getArg(2)))
      add(Member ? Member->getTypeSourceInfo()->getType()
                 : Call->getArg(1)->getType());
    return true;
  }
  for (auto [Argument, Parameter] :
       llvm::zip(Call->arguments(), Callee->parameters()))
    if (isPointer(*Argument))
      follow(*Parameter);
  return true;
}

/// NumPy's name for \p T, or ml_dtypes' for bfloat16. Empty if there is none.
static std::string dtypeOf(QualType T, const ASTContext &Ctx) {
  if (T->isBooleanType())
    return "bool";
  if (T->isBFloat16Type())
    return "bfloat16";
  bool IsInteger = T->isIntegralOrEnumerationType() && !T->isBitIntType();
  if ((!IsInteger && !T->isRealFloatingType()) || Ctx.getTypeSize(T) > 64)
    return "";
  return (!IsInteger                              ? "float"
          : T->isSignedIntegerOrEnumerationType() ? "int"
                                                  : "uint") +
         std::to_string(Ctx.getTypeSize(T));
}

std::string TypeDescriber::nameOf(QualType T) {
  PrintingPolicy Policy = Ctx.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name = json::fixUTF8(withoutSpaces(Ctx, T.getCanonicalType())
                                       .getUnqualifiedType()
                                       .getAsString(Policy));
  const RecordDecl *RD = T->getAsRecordDecl();
  if (!RD)
    return Name;
  // Two functions may each have a struct of one name.
  auto &Known = Namesakes[Name];
  size_t Index = llvm::find(Known, RD) - Known.begin();
  if (Index == Known.size())
    Known.push_back(RD);
  return Index == 0 ? Name : Name + " #" + std::to_string(Index + 1);
}

/// Fails if names alone cannot say what \p RD holds. \p Start is in bits.
bool TypeDescriber::addFields(const CXXRecordDecl &RD, uint64_t Start,
                              json::Array &Fields) {
  if (RD.isUnion() || RD.isDynamicClass())
    return false;
  const ASTRecordLayout &Layout = Ctx.getASTRecordLayout(&RD);
  for (const CXXBaseSpecifier &Specifier : RD.bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (!addFields(*Base, Start + Ctx.toBits(Layout.getBaseClassOffset(Base)),
                   Fields))
      return false;
  }
  for (const FieldDecl *Field : RD.fields()) {
    uint64_t Offset = Start + Layout.getFieldOffset(Field->getFieldIndex());
    if (Field->isAnonymousStructOrUnion()) {
      if (!addFields(*Field->getType()->getAsCXXRecordDecl(), Offset, Fields))
        return false;
    } else if (!Field->isUnnamedBitField()) {
      json::Object Entry{{"name", Field->getNameAsString()},
                         {"offset", Offset / 8},
                         {"type", describe(Field->getType())}};
      if (Field->isBitField())
        Entry["bits"] = {Offset % 8, Field->getBitWidthValue()};
      Fields.push_back(std::move(Entry));
    }
  }
  return true;
}

bool TypeDescriber::addStruct(const CXXRecordDecl &RD,
                              const std::string &Name) {
  // A struct may point to itself.
  if (!Structs.try_emplace(Name, json::Object()).second)
    return true;
  json::Array Fields;
  if (!addFields(RD, 0, Fields)) {
    Structs.erase(Name);
    return false;
  }
  Structs[Name] = json::Object{
      {"size", Ctx.getASTRecordLayout(&RD).getSize().getQuantity()},
      {"fields", std::move(Fields)}};
  return true;
}

json::Value TypeDescriber::describe(QualType T) {
  std::string Name = nameOf(T);
  json::Object Result{{"name", Name}, {"kind", "opaque"}, {"size", 0}};
  if (T->isIncompleteType() || T->isFunctionType())
    return Result;

  Result["size"] = Ctx.getTypeSizeInChars(T).getQuantity();
  if (std::string DType = dtypeOf(T, Ctx); !DType.empty()) {
    Result["kind"] = "number";
    Result["name"] = DType;
  } else if (T->isPointerType()) {
    Result["kind"] = "pointer";
    Result["element"] = describe(T->getPointeeType());
  } else if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
    Result["kind"] = "array";
    Result["element"] = describe(Array->getElementType());
    Result["count"] = Array->getZExtSize();
  } else if (const CXXRecordDecl *RD = T->getAsCXXRecordDecl();
             RD && addStruct(*RD, Name)) {
    Result["kind"] = "struct";
  }
  return Result;
}

void KernelDescription::add(ASTContext &Ctx, ArrayRef<KernelEntry> Entries) {
  TypeDescriber Types(Ctx, Structs);
  Types.TraverseAST(Ctx);
  for (const KernelEntry &K : Entries) {
    json::Array Parameters;
    for (const ParmVarDecl *Parameter : K.Definition->parameters())
      Parameters.push_back(
          json::Object{{"name", Parameter->getNameAsString()},
                       {"type", Types.describe(Parameter->getType())},
                       {"read_as", json::Array()}});

    // Each view may read a parameter in its own way.
    json::Array &Known = *Kernels.try_emplace(K.Name, std::move(Parameters))
                              .first->second.getAsArray();
    for (auto [Entry, Parameter] :
         llvm::zip(Known, K.Definition->parameters())) {
      json::Array &ReadAs = *Entry.getAsObject()->getArray("read_as");
      for (const RecordDecl *RD : ReadFinder(*Parameter).Structs)
        if (json::Value Type = Types.describe(Ctx.getCanonicalTagType(RD));
            !llvm::is_contained(ReadAs, Type))
          ReadAs.push_back(std::move(Type));
    }
  }
}

json::Value KernelDescription::toJSON(ArrayRef<std::string> Files) const {
  json::Array Names;
  for (const std::string &File : Files)
    Names.push_back(json::isUTF8(File) ? File : json::fixUTF8(File));
  return json::Object{{"version", FormatVersion},
                      {"kernels", json::Object(Kernels)},
                      {"structs", json::Object(Structs)},
                      {"files", std::move(Names)}};
}
