//===- MemoryMap.cpp - Where a kernel's buffers lie -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Analysis/MemoryMap.h"
#include "Tensors.h"
#include "asc/Basic/Language.h"
#include "asc/Basic/Owner.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace asc;
using namespace clang;

Demand Demand::of(const FunctionDecl &Kernel, Program &P) {
  Demand Found;
  Found.StartsThreads = P.Opts.PureSIMT;
  llvm::SetVector<const FunctionDecl *> Functions;
  Functions.insert(&Kernel);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to Functions.
  for (size_t Next = 0; Next != Functions.size(); ++Next) {
    const FunctionDecl &FD = *Functions[Next];
    Found.StartsThreads |= kindOf(FD) == FunctionKind::SIMTVF;
    for (const Stmt *S : P.reachableStatements(FD)) {
      const auto *Use = dyn_cast<DeclRefExpr>(S);
      const auto *VD = Use && !Use->isNonOdrUse()
                           ? dyn_cast<VarDecl>(Use->getDecl())
                           : nullptr;
      if (VD && isOnChip(memoryOf(*VD)) && !VD->getType()->isIncompleteType())
        Found.Variables.insert(VD->getCanonicalDecl());
      else if (const Call *C = P.asCall(FD, *S))
        if (const FunctionDecl *Callee = P.definitionOf(*C->Callee))
          Functions.insert(Callee);
    }
  }
  return Found;
}

void asc::addPlacement(Placements &Known, const Placement &New) {
  if (!llvm::is_contained(Known, New))
    Known.push_back(New);
}

static std::optional<uint64_t> exactly(ByteCount Count) {
  return Count.IsExact ? std::optional(Count.Bytes) : std::nullopt;
}

/// The argument \p Subject, times \p Unit. A unit of 0 is one that is unknown.
static ByteCount countOf(const IntrinsicUse &Use, StringRef Subject,
                         uint64_t Unit = 1) {
  std::optional<Value> V = Use.valueOf(Subject);
  if (!V)
    return {Unit, true};
  return {V->min().getZExtValue() * Unit, V->constant() && Unit != 0};
}

static ByteCount inWholeBlocks(ByteCount Count) {
  return {llvm::alignTo(Count.Bytes, DataBlockBytes), Count.IsExact};
}

/// Keeps in \p Ours what is true of \p Theirs too, and says if that is a
/// change.
static bool weaken(ByteCount &Ours, ByteCount Theirs) {
  ByteCount Old = Ours;
  Ours = {std::min(Old.Bytes, Theirs.Bytes),
          Old.IsExact && Theirs.IsExact && Old.Bytes == Theirs.Bytes};
  return Ours.Bytes != Old.Bytes || Ours.IsExact != Old.IsExact;
}

/// Follows how far each memory is taken along one path.
class MemoryMap::Follower : public PathCheckerOf<Follower> {
public:
  using Offsets = std::array<ByteCount, NumSpaces>;

  Follower(MemoryMap &Map, const FunctionDecl &Root, const Offsets &Start)
      : Map(&Map), Root(&Root), Start(Start), Tops(Start) {}

  bool merge(const Follower &Other);
  void onIntrinsic(const IntrinsicUse &Use) override;

  void onLibraryCall() override {
    if (Map->HasMatmul == true)
      for (Space Memory : {Space::Level1, Space::Level0C})
        loseTrack(static_cast<unsigned>(Memory));
  }

  void onUnknownCode() override {
    Tops = {};
    for (unsigned Index = 0; Index != NumSpaces; ++Index)
      loseTrack(Index);
    Parts.clear();
  }

private:
  /// More may have been taken of the memory with that \p Index.
  void loseTrack(unsigned Index) {
    Tops[Index].IsExact = false;
    Map->Untracked.insert({Root, Index});
    if (auto *Kernel = Map->Kernels.find(Root); Kernel != Map->Kernels.end())
      if (std::optional<ByteCount> &Used = Kernel->second[Index])
        Used->IsExact = false;
  }

  /// A TBufPool or a LocalMemAllocator.
  struct Part {
    Datum Owner;
    ByteCount Begin, Top;
  };

  Part &partAt(const Datum &Owner, ByteCount Begin = {0, false});
  Placement take(const IntrinsicUse &Use, Space Memory, ByteCount Each,
                 ByteCount Count);
  void noteEnd(const IntrinsicUse &Use, Space Memory, ByteCount End);
  void reserve(const IntrinsicUse &Use);
  void makePool(const IntrinsicUse &Use);
  void view(const IntrinsicUse &Use);

  MemoryMap *Map;
  const FunctionDecl *Root;
  /// Where the TPipe's first and next buffers go.
  Offsets Start, Tops;
  SmallVector<Part, 0> Parts;
};

bool MemoryMap::Follower::merge(const Follower &Other) {
  bool Changed = false;
  for (auto [Ours, Theirs] : llvm::zip_equal(Tops, Other.Tops))
    Changed |= weaken(Ours, Theirs);
  for (const Part &Theirs : Other.Parts) {
    size_t Before = Parts.size();
    Part &Ours = partAt(Theirs.Owner);
    if (Parts.size() != Before)
      Ours = Theirs;
    Changed |= weaken(Ours.Begin, Theirs.Begin);
    Changed |= weaken(Ours.Top, Theirs.Top);
  }
  return Changed;
}

MemoryMap::Follower::Part &MemoryMap::Follower::partAt(const Datum &Owner,
                                                       ByteCount Begin) {
  // Objects whose addresses are unknown cannot be told apart.
  bool IsKnown = Owner.offset().has_value();
  auto *Found =
      llvm::find_if(Parts, [&](const Part &P) { return P.Owner == Owner; });
  if (Found == Parts.end())
    Found = &Parts.emplace_back(Part{Owner, Begin, Begin});
  if (!IsKnown)
    Found->Begin = Found->Top = {0, false};
  return *Found;
}

void MemoryMap::Follower::noteEnd(const IntrinsicUse &Use, Space Memory,
                                  ByteCount End) {
  auto *Kernel = Map->Kernels.find(Root);
  if (Kernel == Map->Kernels.end())
    return;
  std::optional<ByteCount> &Used =
      Kernel->second[static_cast<unsigned>(Memory)];
  ByteCount Old = Used.value_or(ByteCount());
  Used = {std::max(Old.Bytes, Use.Via.IsCertain ? End.Bytes : 0),
          Old.IsExact && End.IsExact && Use.Via.IsCertain};
}

/// Takes buffers from the object that \p Use is called on.
Placement MemoryMap::Follower::take(const IntrinsicUse &Use, Space Memory,
                                    ByteCount Each, ByteCount Count) {
  auto Index = static_cast<unsigned>(Memory);
  StringRef Record = Use.Record.Record;
  bool IsFromPool = Record.starts_with("Pool");
  ByteCount &Top = IsFromPool ? partAt(Use.Object).Top
                   : Record == "AllocatorAlloc"
                       ? partAt(Use.Object, Start[Index]).Top
                       : Tops[Index];
  Placement Taken{Memory, exactly(Top), exactly(Each), exactly(Count)};
  Top = {Top.Bytes + (Each.Bytes * Count.Bytes),
         Top.IsExact && Each.IsExact && Count.IsExact};
  if (!IsFromPool)
    noteEnd(Use, Memory, Top);
  return Taken;
}

/// For `InitBuffer`.
void MemoryMap::Follower::reserve(const IntrinsicUse &Use) {
  const Expr *Served = Use.Made.Arguments.front();
  Space Memory = memoryOfBuffers(Served->getType());
  if (!isOnChip(Memory))
    return;
  Placement Taken = take(Use, Memory, inWholeBlocks(countOf(Use, "len")),
                         countOf(Use, "num"));
  if (const ValueDecl *Owner = ownerOf(Served))
    addPlacement(Map->Buffers[Owner], Taken);
  std::optional<Datum> Address =
      isTensor(Served->getType())
          ? Use.Arguments.front()
          : Use.Memory.load(Use.Arguments.front(), AddressBytes);
  if (Address && Address->Base)
    Map->ByObject[Address->Base] = Taken;
}

/// For `InitBufPool`.
void MemoryMap::Follower::makePool(const IntrinsicUse &Use) {
  const Expr *Pool = Use.Made.Arguments.front();
  Space Memory = memoryOfBuffers(Pool->getType());
  if (!isOnChip(Memory))
    return onUnknownCode();
  ByteCount Size = inWholeBlocks(countOf(Use, "len"));
  Placement Taken =
      Use.Made.argument("shareBuf")
          ? Placement{Memory, exactly(partAt(Use.Arguments.back()).Begin),
                      exactly(Size)}
          : take(Use, Memory, Size, {1});
  Part &Made = partAt(Use.Arguments.front());
  Made.Begin = Made.Top = {Taken.Offset.value_or(0), Taken.Offset.has_value()};
  if (const ValueDecl *Owner = ownerOf(Pool))
    addPlacement(Map->Buffers[Owner], Taken);
}

/// For the calls that return a tensor.
void MemoryMap::Follower::view(const IntrinsicUse &Use) {
  const Expr *Site = Use.Made.Site;
  StringRef Record = Use.Record.Record;
  uint64_t Element =
      elementBytes(Site->getType(), Use.Made.Callee->getASTContext());
  if (Record == "LocalTensorAtAddress") {
    std::optional<Value> Position = Use.valueOf("pos");
    Space Memory = memoryAt(Position ? Position->constant() : std::nullopt,
                            Use.Made.Callee->getParamDecl(0)->getType());
    ByteCount Begin = countOf(Use, "addr"),
              Size = countOf(Use, "tileSize", Element);
    if (!isOnChip(Memory))
      return;
    noteEnd(Use, Memory,
            {Begin.Bytes + Size.Bytes, Begin.IsExact && Size.IsExact});
    return addPlacement(Map->ByCall[Site],
                        {Memory, exactly(Begin), exactly(Size)});
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(Use.Made.Callee);
  Space Memory = Method && Method->isInstance()
                     ? memoryOfBuffers(Method->getFunctionObjectParameterType())
                     : Space::Generic;
  if (!isOnChip(Memory))
    return;
  if (Record == "AllocatorAlloc")
    return addPlacement(
        Map->ByCall[Site],
        take(Use, Memory, countOf(Use, "tileSize", Element), {1}));

  std::optional<Datum> Address = Use.Memory.load(Use.Object, AddressBytes);
  Placement Viewed = Map->ByObject.lookup_or(Address ? Address->Base : nullptr,
                                             Placement{Memory, {}, {}});
  // Which of its buffers a queue hands out is left open.
  if (std::exchange(Viewed.Count, 1) != 1)
    Viewed.Offset.reset();
  for (StringRef Length : {"len", "size"})
    if (Use.Made.argument(Length))
      Viewed.Bytes = exactly(countOf(Use, Length, Element));
  if (Use.Made.argument("bufOffset") && Viewed.Offset) {
    ByteCount Skipped = countOf(Use, "bufOffset");
    Viewed.Offset = exactly({*Viewed.Offset + Skipped.Bytes, Skipped.IsExact});
  }
  addPlacement(Map->ByCall[Site], Viewed);
}

void MemoryMap::Follower::onIntrinsic(const IntrinsicUse &Use) {
  if (Use.Record.OnPipe != Pipe::Scalar)
    return;
  StringRef Record = Use.Record.Record;
  if (Use.Record.Does == Intrinsic::ResetsPool) {
    Tops = Start;
  } else if (Use.Record.Does == Intrinsic::ReservesBuffers ||
             Record == "PoolInitQueue") {
    reserve(Use);
  } else if (Record.ends_with("InitPool") || Record.ends_with("SharePool")) {
    makePool(Use);
  } else if (Record == "PoolReset") {
    Part &Pool = partAt(Use.Object);
    Pool.Top = Pool.Begin;
  } else if (Record == "PipeInitQueueAt") {
    if (Space Memory = memoryOfBuffers(Use.Made.Arguments.front()->getType());
        isOnChip(Memory))
      noteEnd(Use, Memory, {0, false});
  } else if (Record != "LocalTensorSubscript" &&
             apiClassOf(Use.Made.Site->getType()) == "LocalTensor") {
    view(Use);
  }
}

static bool isArrayOnChip(const VarDecl *VD) {
  return isOnChip(memoryOf(*VD)) && !VD->getType()->isIncompleteType();
}

static uint64_t sizeOf(const VarDecl &VD) {
  return VD.getASTContext()
      .getTypeSizeInChars(VD.getMostRecentDecl()->getType())
      .getQuantity();
}

std::unique_ptr<PathChecker> MemoryMap::follow(const FunctionDecl &Root,
                                               Program &P) {
  if (!HasMatmul)
    HasMatmul = llvm::any_of(P.functions(), [&](const FunctionDecl *FD) {
      return llvm::any_of(P.calls(*FD), [](const Call &C) {
        const auto *Class = dyn_cast<RecordDecl>(C.Callee->getDeclContext());
        return Class && Class->getName().starts_with("Matmul");
      });
    });

  // Of the kernel that would call another root, nothing is known.
  bool IsKernel = kindOf(Root) == FunctionKind::Kernel;
  Follower::Offsets Start;
  Start.fill({0, IsKernel});
  if (!IsKernel)
    return std::make_unique<Follower>(*this, Root, Start);

  // The arrays come first. Their padding is up to the compiler.
  Usage &Used = Kernels[&Root];
  if (llvm::any_of(P.variables(), isArrayOnChip))
    for (const VarDecl *VD : Demand::of(Root, P).Variables) {
      auto Index = static_cast<unsigned>(memoryOf(*VD));
      Start[Index].Bytes += sizeOf(*VD);
      Start[Index].IsExact &=
          sizeOf(*VD) % describe(memoryOf(*VD)).Alignment == 0 &&
          !VD->hasAttr<AlignedAttr>();
      Used[Index] = Start[Index];
    }
  return std::make_unique<Follower>(*this, Root, Start);
}

void MemoryMap::addVariables(const Program &P) {
  for (const VarDecl *VD :
       llvm::make_filter_range(P.variables(), isArrayOnChip))
    Buffers[VD] = {{memoryOf(*VD), std::nullopt, sizeOf(*VD)}};
  if (ByCall.empty())
    return;

  SmallVector<const ValueDecl *> Unknown;
  auto Assign = [&](const ValueDecl *Tensor, const Expr *From) {
    From = From->IgnoreParenCasts()->IgnoreImplicit();
    auto Found = ByCall.find(From);
    if (Found != ByCall.end())
      for (const Placement &Each : Found->second)
        addPlacement(Buffers[Tensor], Each);
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(From);
             !Made || Made->getNumArgs() != 0)
      Unknown.push_back(Tensor);
  };
  auto IsTensor = [](QualType T) { return apiClassOf(T) == "LocalTensor"; };
  for (const FunctionDecl *FD : P.functions())
    for (const Stmt *S : P.statements(*FD)) {
      if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(S);
          Operator && Operator->getOperator() == OO_Equal &&
          IsTensor(Operator->getArg(1)->getType()))
        if (const ValueDecl *Tensor = ownerOf(Operator->getArg(0)))
          Assign(Tensor, Operator->getArg(1));
      if (const auto *Declaration = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declaration->decls())
          if (const auto *VD = dyn_cast<VarDecl>(D);
              VD && VD->hasInit() && IsTensor(VD->getType()))
            Assign(VD, VD->getInit());
    }
  for (const ValueDecl *Tensor : Unknown)
    Buffers.erase(Tensor);
}
