//===- CallStacks.cpp - Sites that know how they were reached -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A report may name an access that was made long before, and unwinding the
// stack at every access would be far too slow. So a function has a copy of its
// sites for each chain of calls that leads to it, and the one pointer that is
// kept of an access says it all. A function looks its copy up by the site of
// its call. That lookup is pure, so LLVM moves it out of loops once the
// function is inlined.
//
//===----------------------------------------------------------------------===//

#include "CallStacks.h"
#include "Annotations.h"
#include "SIMT/LoopCounters.h"
#include "asc/Basic/Annotations.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace asc;
using namespace llvm;
using FunctionSet = SmallPtrSetImpl<const Function *>;

static SmallVector<Use *> usesOfSites(Function &F) {
  SmallVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (Emitter::isSite(*Operand))
        Uses.push_back(&Operand);
  return Uses;
}

/// The name of a function as the user wrote it, without template arguments.
static StringRef nameOf(const DISubprogram &Function) {
  StringRef Name = Function.getName();
  if (!Name.starts_with("operator"))
    Name = Name.split('<').first;
  Name.consume_back("__aicore");
  return Name;
}

namespace {
/// The sites of one function, as __asc_sites() takes them.
class SiteTable {
public:
  SiteTable(const DISubprogram &Owner, Emitter &Emit)
      : Owner(Owner), Emit(Emit) {}

  /// The index of the entry for \p Site, which is used at \p Loc, within so
  /// many counted \p Loops.
  unsigned add(Constant *Site, const DILocation *Loc, unsigned Loops);

  GlobalVariable *emit() const;
  size_t size() const { return Entries.size(); }

private:
  static constexpr unsigned NoCaller = UINT_MAX;

  /// A site, its function, the entry of the call where that function has been
  /// inlined, and its loops.
  using Entry = std::tuple<Constant *, StringRef, unsigned, unsigned>;

  const DISubprogram &Owner;
  Emitter &Emit;
  SmallVector<Entry> Entries;
  DenseMap<Entry, unsigned> Indices;
};

/// Keeps abi::Instruction::When up to date in the loops of one function.
class IterationCounter {
public:
  /// A loop that calls one of the \p Waiting functions is not counted.
  IterationCounter(Function &F, const FunctionSet *Waiting, Emitter &Emit);

  /// Has the loops around \p I counted, and returns how many they are.
  unsigned countAround(const Instruction &I);

  void emit();

private:
  Value *field(IRBuilderBase &B) const {
    return Emit.contextField(B, offsetof(abi::Context, Current.When));
  }
  /// With fewer bits than the field, \p Iterations are only the innermost.
  void store(IRBuilderBase &B, Value *Iterations) const {
    // Calls that report read it, though they are declared to read nothing.
    B.CreateAlignedStore(Iterations, field(B), Align(alignof(abi::Iterations)),
                         /*isVolatile=*/true);
  }

  Function &F;
  Emitter &Emit;
  LoopInfo Loops;
  /// The innermost loop that each block is in, as the source has it.
  DenseMap<const BasicBlock *, const Loop *> LoopOf;
  SmallPtrSet<const Loop *, 4> Uncounted;
  /// What the field holds within each counted loop, and outside all of them.
  DenseMap<const Loop *, Value *> Within;
};
} // namespace

unsigned SiteTable::add(Constant *Site, const DILocation *Loc, unsigned Loops) {
  unsigned Caller = NoCaller;
  if (const DILocation *Call = Loc ? Loc->getInlinedAt() : nullptr)
    if (Constant *Outer = Emit.site(Call); Emitter::isSite(*Outer))
      Caller = add(Outer, Call, std::exchange(Loops, 0));
  Entry New(Site, nameOf(Loc ? *Loc->getScope()->getSubprogram() : Owner),
            Caller, Loops);
  auto [Known, IsNew] = Indices.try_emplace(New, Entries.size());
  if (IsNew)
    Entries.push_back(New);
  return Known->second;
}

static Value *entryOf(IRBuilderBase &B, Value *Table, unsigned Index) {
  return B.CreatePtrAdd(Table, B.getInt64(Index * sizeof(abi::Site)));
}

GlobalVariable *SiteTable::emit() const {
  auto PlainSite = [](const Entry &Of) {
    return cast<GlobalVariable>(std::get<0>(Of))->getInitializer();
  };
  auto *Type = ArrayType::get(PlainSite(Entries.front())->getType(), size());
  auto *Table =
      new GlobalVariable(Emit.module(), Type, /*isConstant=*/false,
                         GlobalValue::PrivateLinkage, nullptr, "asc.frames");
  IRBuilder<> Folder(Owner.getContext());
  auto Frames = map_to_vector(Entries, [&](const Entry &Each) {
    auto Fields = map_to_vector(PlainSite(Each)->operand_values(),
                                [](Value *V) { return cast<Constant>(V); });
    auto Field = [&](size_t Offset) -> Constant *& {
      return Fields[Offset / sizeof(uint64_t)];
    };
    const auto &[Site, Name, Caller, Loops] = Each;
    Field(offsetof(abi::Site, Function)) = Emit.string(Name);
    Field(offsetof(abi::Site, Loops)) = Emit.integer(Loops);
    if (Caller != NoCaller)
      Field(offsetof(abi::Site, Caller)) =
          cast<Constant>(entryOf(Folder, Table, Caller));
    return ConstantStruct::getAnon(Fields);
  });
  Table->setInitializer(ConstantArray::get(Type, Frames));
  return Table;
}

Constant *asc::inlinedSite(const DILocation *Loc, Emitter &Emit) {
  Constant *Plain = Emit.site(Loc);
  if (Plain->isNullValue())
    return Plain;
  SiteTable Frames(*Loc->getScope()->getSubprogram(), Emit);
  unsigned Index = Frames.add(Plain, Loc, /*Loops=*/0);
  IRBuilder<> Folder(Loc->getContext());
  return cast<Constant>(entryOf(Folder, Frames.emit(), Index));
}

/// Whether \p Block starts within the text of \p L. To LLVM, what leads to a
/// `break`, a `return` or a report is no longer in the loop.
static bool startsWithin(const BasicBlock &Block, const Loop &L) {
  const auto First = find_if(Block, [](const Instruction &I) {
    return I.getDebugLoc() && I.getDebugLoc().getLine() != 0;
  });
  Loop::LocRange Text = L.getLocRange();
  auto Position = [](const DebugLoc &Loc) {
    return std::pair(Loc.getLine(), Loc.getCol());
  };
  return First != Block.end() && Text &&
         Position(Text.getStart()) <= Position(First->getDebugLoc()) &&
         Position(First->getDebugLoc()) <= Position(Text.getEnd());
}

/// Whether some branch of \p F leads back in the order of its blocks, as one in
/// each loop must.
static bool mayHaveLoops(const Function &F) {
  SmallPtrSet<const BasicBlock *, 32> Earlier;
  return any_of(F, [&](const BasicBlock &Block) {
    Earlier.insert(&Block);
    return any_of(successors(&Block), [&](const BasicBlock *Next) {
      return Earlier.contains(Next);
    });
  });
}

IterationCounter::IterationCounter(Function &F, const FunctionSet *Waiting,
                                   Emitter &Emit)
    : F(F), Emit(Emit) {
  if (!mayHaveLoops(F))
    return;
  DominatorTree Dominators(F);
  Loops.analyze(Dominators);
  for (const DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
    const BasicBlock *Block = Node->getBlock();
    const Loop *L =
        Node->getIDom() ? LoopOf[Node->getIDom()->getBlock()] : nullptr;
    while (L && !L->contains(Block) && !startsWithin(*Block, *L))
      L = L->getParentLoop();
    LoopOf[Block] =
        L && !Loops.isLoopHeader(Block) ? L : Loops.getLoopFor(Block);
    if (Waiting && any_of(*Block, [&](const Instruction &I) {
          return Waiting->contains(calleeOf(I));
        }))
      for (L = LoopOf[Block]; L; L = L->getParentLoop())
        Uncounted.insert(L);
  }
}

unsigned IterationCounter::countAround(const Instruction &I) {
  unsigned Count = 0;
  for (const Loop *L = LoopOf.lookup(I.getParent());
       L && !Uncounted.contains(L); L = L->getParentLoop()) {
    Within[L] = nullptr;
    ++Count;
  }
  return Count;
}

void IterationCounter::emit() {
  if (Within.empty())
    return;
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.SetCurrentDebugLocation(DebugLoc());
  Type *Packed = B.getIntNTy(8 * sizeof(abi::Iterations));
  Within[nullptr] =
      B.CreateAlignedLoad(Packed, field(B), Align(alignof(abi::Iterations)));

  auto CountedLoopOf = [&](const BasicBlock *Block) {
    const Loop *L = LoopOf.lookup(Block);
    while (!Within.contains(L))
      L = L->getParentLoop();
    return L;
  };
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    if (!Within.contains(L))
      continue;
    Value *Done = countIterations(*L);
    Value *Around = Within.lookup_or(L->getParentLoop(), Within.at(nullptr));
    // Tight loops store only what changes.
    BasicBlock *Before = L->getLoopPreheader();
    bool KeepsOuter =
        Before && all_of(predecessors(L->getHeader()), [&](BasicBlock *From) {
          return From == Before || CountedLoopOf(From) == L;
        });
    if (KeepsOuter) {
      B.SetInsertPoint(&Before->back());
      B.SetCurrentDebugLocation(DebugLoc());
      store(B, B.CreateShl(Around, 16));
    }
    B.SetInsertPoint(L->getHeader(), L->getHeader()->getFirstInsertionPt());
    B.SetCurrentDebugLocation(DebugLoc());
    Value *Begun =
        B.CreateAdd(B.CreateBinaryIntrinsic(llvm::Intrinsic::umin, Done,
                                            B.getInt32(UINT16_MAX - 1)),
                    B.getInt32(1));
    Within[L] =
        B.CreateOr(B.CreateShl(Around, 16), B.CreateZExt(Begun, Packed));
    store(B, KeepsOuter ? B.CreateTrunc(Begun, B.getInt16Ty()) : Within[L]);
  }

  for (BasicBlock &Block : F) {
    const Loop *L = CountedLoopOf(&Block);
    // The function may return from within a loop.
    if (L && isa<ReturnInst>(Block.back())) {
      B.SetInsertPoint(&Block.back());
      store(B, Within.at(nullptr));
    }
    if ((L && L->getHeader() == &Block) ||
        all_of(predecessors(&Block),
               [&](BasicBlock *From) { return CountedLoopOf(From) == L; }))
      continue;
    B.SetInsertPoint(&Block, Block.getFirstInsertionPt());
    B.SetCurrentDebugLocation(DebugLoc());
    store(B, Within.at(L));
  }
}

static Value *currentSite(IRBuilderBase &B, Emitter &Emit) {
  return Emit.contextField(B, offsetof(abi::Context, Current.Where));
}

/// Emits what gives \p F its own copy of the \p Count sites in \p Table. If it
/// \p IsCallback, the site of its call is current again when it returns.
static Value *lookUpSites(Function &F, GlobalVariable &Table, size_t Count,
                          bool IsCallback, Emitter &Emit) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.SetCurrentDebugLocation(DebugLoc());
  bool StartsThreads = F.hasFnAttribute(annotation::SIMTVF);
  Value *Caller =
      StartsThreads
          ? Emitter::markInvariant(*B.CreateLoad(
                B.getPtrTy(),
                Emit.contextField(B, offsetof(abi::Context, ThreadsCaller))))
          : B.CreateLoad(B.getPtrTy(), currentSite(B, Emit));
  CallInst *Sites = Emit.callRuntime(B, "__asc_sites", B.getPtrTy(),
                                     {&Table, Emit.integer(Count), Caller});
  Function &Lookup = *Sites->getCalledFunction();
  Lookup.setDoesNotAccessMemory();
  Lookup.setWillReturn();
  Lookup.setSpeculatable();

  for (BasicBlock &Block : F)
    if (IsCallback && !StartsThreads && isa<ReturnInst>(Block.back())) {
      B.SetInsertPoint(&Block.back());
      B.CreateStore(Caller, currentSite(B, Emit));
    }
  return Sites;
}

static void addFrames(Function &F, ArrayRef<Use *> Uses,
                      const FunctionSet *Waiting, bool IsCallback,
                      Emitter &Emit) {
  if (Uses.empty())
    return;
  SiteTable Frames(*F.getSubprogram(), Emit);
  IterationCounter Iterations(F, Waiting, Emit);
  auto Indices = map_to_vector(Uses, [&](Use *Site) {
    auto &User = *cast<Instruction>(Site->getUser());
    return Frames.add(cast<Constant>(Site->get()), User.getDebugLoc(),
                      Iterations.countAround(User));
  });
  Iterations.emit();

  GlobalVariable *Table = Frames.emit();
  Value *Own = isKernel(F)
                   ? Table
                   : lookUpSites(F, *Table, Frames.size(), IsCallback, Emit);
  for (auto [Site, Index] : zip(Uses, Indices)) {
    IRBuilder<> B(cast<Instruction>(Site->getUser()));
    Site->set(entryOf(B, Own, Index));
  }
}

void asc::addCallStacks(const DeviceCode &Code, Emitter &Emit,
                        const Options &Opts) {
  SetVector<GlobalObject *> UserCode = Code.userCode();
  auto Functions = filter_to_vector(Code.functions(), [&](Function *F) {
    return UserCode.contains(F) && F->getSubprogram();
  });
  DenseMap<const Function *, SmallVector<Use *>> Uses;
  for (Function *F : Functions)
    if (SmallVector<Use *> Found = usesOfSites(*F); !Found.empty())
      Uses[F] = std::move(Found);
  auto NeedCaller = functionsReaching(Emit.module(), [&](const Function &F) {
    return Uses.contains(&F) || runsUnseenCode(F);
  });

  // Each thread would have to save its counts at each barrier.
  auto Waiting = functionsReaching(Emit.module(), [](const Function &F) {
    return F.hasFnAttribute(BarrierMark) ||
           (F.isDeclaration() && isDeviceFunction(F));
  });
  SetVector<GlobalObject *> ThreadCode = reachableFrom(filter_to_vector(
      Functions, [&](Function *F) { return Opts.PureSIMT || isSIMTCode(*F); }));

  for (Function *F : Functions) {
    for (Instruction &I : instructions(*F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = calleeOf(I);
      if (Callee ? !NeedCaller.contains(Callee) || isAPI(*Callee)
                 : !Call || !Call->isIndirectCall())
        continue;
      IRBuilder<> B(Call);
      if (Constant *Site = Emit.site(I.getDebugLoc()); !Site->isNullValue())
        Uses[F].push_back(
            &B.CreateStore(Site, currentSite(B, Emit))->getOperandUse(0));
    }
    // The API may call it twice from one site, and so does a replay.
    bool IsCallback = F->hasFnAttribute(annotation::SIMDVF) ||
                      any_of(F->users(), [&](User *U) {
                        auto *Call = dyn_cast<CallBase>(U);
                        return !Call || Call->getCalledFunction() != F ||
                               !UserCode.contains(Call->getFunction());
                      });
    addFrames(*F, Uses[F], ThreadCode.contains(F) ? &Waiting : nullptr,
              IsCallback, Emit);
  }
}
