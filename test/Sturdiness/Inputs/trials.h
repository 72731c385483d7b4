// Calls intrinsics on arbitrary arguments, each time in a process of its own.
//
//   PROGRAM SEED ROUNDS [INTRINSIC]
//
// `asc-tblgen --gen-trials` writes the calls. Random arguments would nearly all be
// refused at once, so a search first finds some that run cleanly, and then makes a
// few of them wild. Given an INTRINSIC's number, only that one is tried, and each
// failing call is shown with its arguments.

#include "kernel_operator.h"
#include "tikicpulib.h"

#include <csignal>
#include <new>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" __attribute__((weak)) void __sanitizer_print_stack_trace();

namespace trials {

constexpr uint64_t GlobalBytes = 1 << 20;
constexpr unsigned MaxDraws = 96;

/// Each number that a call needs comes from one draw. An odd draw is wild.
struct Call {
  int Intrinsic;
  uint64_t Draws[MaxDraws];
};

struct Plan {
  /// The first sets the core's state for the second, if it is there.
  Call Calls[2];
  /// Chooses what the memories hold, and whether a report ends the run.
  uint64_t Setting;
};

/// Shared with the children.
struct Outcome {
  unsigned NumDraws[2];
  bool Verbose;
};
inline Outcome *Shared;
inline uint64_t Global;

constexpr uint64_t mix(uint64_t Value) {
  Value = (Value ^ Value >> 30) * 0xBF58476D1CE4E5B9;
  Value = (Value ^ Value >> 27) * 0x94D049BB133111EB;
  return Value ^ Value >> 31;
}

//===-- Arguments, on the device ------------------------------------------===//

struct Source {
  __asc_api uint64_t next() {
    IsWild = The.Draws[Used % MaxDraws] & 1;
    Shared->NumDraws[Which] = Used + 1 < MaxDraws ? Used + 1 : MaxDraws;
    uint64_t Bits = mix(The.Draws[Used % MaxDraws] + Used / MaxDraws);
    ++Used;
    return Bits;
  }

  __asc_api uint64_t shown(const char *What, uint64_t Value) {
    if (Shared->Verbose)
      dprintf(STDERR_FILENO, "%s %#lx, ", What, Value);
    return Value;
  }

  __asc_api uint64_t integer(unsigned Width) {
    static constexpr uint8_t Usual[] = {0, 0, 1, 1, 1, 2, 3, 4, 8, 8, 16, 16, 32, 32, 64, 128};
    uint64_t Bits = next(), Power = uint64_t{1} << (Bits >> 8) % Width;
    // A 64-bit word may hold several 16-bit fields.
    uint64_t Fields = 0x0001000100010001 * Usual[(Bits >> 16) % 16];
    if (!IsWild)
      return shown("number", Width == 64 && Bits >> 62 == 0 ? Fields : Usual[Bits % 16]);
    const uint64_t Wild[] = {0,          ~0UL,      Power,  Power - 1,
                             Power - 32, Power + 1, -Power, mix(Bits) % Power};
    return shown("wild number", Wild[Bits % 8]);
  }

  __asc_api uint64_t enumerator() {
    uint64_t Bits = next();
    return shown("enumerator", IsWild ? Bits % 16 : Bits % 16 < 8 ? 0 : Bits % 6);
  }

  __asc_api uint64_t address(asc::Space Memory) {
    bool IsGlobal = Memory == asc::Space::Global;
    uint64_t Start = IsGlobal ? Global : 0, Bits = next();
    uint64_t Size = IsGlobal ? GlobalBytes : asc::emu::ThisChip.size(Memory);
    if (!IsWild || Size == 0)
      return Start + shown("offset", Bits % 16 * (Size / 32 / 512 * 512));
    uint64_t Power = uint64_t{1} << (Bits >> 8) % 64;
    const uint64_t Wild[] = {Size - (32 << (Bits >> 8) % 8), Size - 32, Size, Power,
                             -Power, -Start, (Bits >> 8) % Size, Size - 1};
    return Start + shown("wild offset", Wild[Bits % 8]);
  }

  __asc_api AscendC::TPosition position() {
    using enum AscendC::TPosition;
    static constexpr AscendC::TPosition Usual[] = {VECCALC, VECCALC, A1, A1, A2, B2, CO1, CO1};
    uint64_t Bits = next();
    return AscendC::TPosition(shown(
        "position", IsWild ? Bits % (int(MAX) + 1) : int(OnlyUB ? VECCALC : Usual[Bits % 8])));
  }

  const Call &The;
  unsigned Which;
  bool OnlyUB;
  unsigned Used = 0;
  bool IsWild = false;
};

template <typename T> struct MemoryOf : std::integral_constant<int, 0> {};
template <typename T, int Space>
struct MemoryOf<__attribute__((address_space(Space))) T *> : std::integral_constant<int, Space> {};

template <typename T> void fill(Source &From, T &Value);

template <typename T> void fill(Source &From, AscendC::LocalTensor<T> &Tensor) {
  AscendC::TPosition Position = From.position();
  Tensor.__view = {Position, uint32_t(From.address(asc::emu::memoryOf(Position))), 16384};
  if (uint32_t Bytes = From.integer(32); From.IsWild)
    Tensor.__view.Bytes = Bytes;
}

template <typename T> void fill(Source &From, AscendC::GlobalTensor<T> &Tensor) {
  Tensor.SetGlobalBuffer((__gm__ T *)From.address(asc::Space::Global));
}

#if __NPU_ARCH__ == 3510
// Only intrinsics can change what these hold.
inline void fill(Source &, asc::registers::Unaligned &) {}
#endif

/// What __builtin_dump_struct calls. The fifth argument is a field itself, or the
/// address of one that it would not print.
struct FieldFiller {
  template <typename... Args> void operator()(Args...) const {}
  template <typename T>
  void operator()(const char *, const char *, const char *, const char *, T &&Field) const {
    if constexpr (std::is_lvalue_reference_v<T>)
      fill(From, Field);
    else if constexpr (MemoryOf<T>::value == 0)
      fill(From, *Field);
  }
  Source &From;
};

template <typename T> void fill(Source &From, T &Value) {
  if constexpr (std::is_const_v<T>) {
  } else if constexpr (std::is_same_v<T, bool>) {
    Value = From.shown("bool", From.next() % 2);
  } else if constexpr (std::is_integral_v<T>) {
    Value = T(From.integer(8 * sizeof(T)));
  } else if constexpr (std::is_enum_v<T>) {
    Value = T(From.enumerator());
  } else if constexpr (MemoryOf<T>::value != 0) {
    Value = (T)From.address(asc::Space(MemoryOf<T>::value));
  } else if constexpr (std::is_array_v<T>) {
    for (auto &Element : Value)
      fill(From, Element);
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    __builtin_dump_struct(&Value, FieldFiller{From});
  } else if constexpr (!std::is_pointer_v<T>) {
    // Floating-point numbers and vectors.
    uint64_t Bits = From.integer(32);
    for (size_t Byte = 0; Byte != sizeof(T); ++Byte)
      reinterpret_cast<char *>(&Value)[Byte] = char(Bits >> Byte % 4 * 8);
  }
}

template <typename T> union Storage {
  Storage() : Bytes{} {
    if constexpr (std::is_default_constructible_v<T>)
      new (&Value) T();
  }
  char Bytes[sizeof(T)];
  T Value;
};

template <typename T, typename = void> struct Argument {
  explicit Argument(Source &From) { fill(From, Own.Value); }
  T &get() { return Own.Value; }
  Storage<T> Own;
};

/// A pointer to the stack gets an array, since nothing can check its length.
template <typename T> struct Argument<T *, std::enable_if_t<MemoryOf<T *>::value == 0>> {
  using Element = std::conditional_t<std::is_void_v<T>, uint64_t, std::remove_cv_t<T>>;
  explicit Argument(Source &From) {
    for (int Index = 0; Index != 16; ++Index)
      fill(From, Own[Index].Value);
  }
  T *get() { return &Own->Value; }
  Storage<Element> Own[16];
};

template <size_t, typename T> struct Numbered : Argument<T> {
  using Argument<T>::Argument;
};

template <typename... Params, size_t... Indices>
void callOnArbitrary(void (*Function)(Params...), Source &From, std::index_sequence<Indices...>) {
  struct All : Numbered<Indices, __remove_cvref(Params)>... {
  } Arguments{Numbered<Indices, __remove_cvref(Params)>(From)...};
  Function(static_cast<Numbered<Indices, __remove_cvref(Params)> &>(Arguments).get()...);
}

template <typename... Params> void callOnArbitrary(void (*Function)(Params...), Source &From) {
  callOnArbitrary(Function, From, std::index_sequence_for<Params...>());
}

/// The classes are written by hand, and what one call does depends on the earlier
/// ones. So this makes a sequence of them.
inline void useClasses(Source &From) {
  using namespace AscendC;
  TPipe Pipe;
  TQue<TPosition::VECIN, 2> Queue;
  TQue<TPosition::VECOUT, 0> InPlace;
  TBuf<TPosition::VECCALC> Buffer;
  TBufPool<TPosition::VECCALC> Pool, Inner;
  LocalMemAllocator<Hardware::UB> Allocator;
  LocalTensor<float> Local;
  GlobalTensor<float> Whole;
  fill(From, Whole);
  if (From.next() % 2) {
    Pipe.InitBuffer(Queue, 2, 1024);
    Pipe.InitBuffer(InPlace, 2, 1024);
    Pipe.InitBuffer(Buffer, 1024);
    Pipe.InitBufPool(Pool, 8192);
    Pipe.InitSpmBuffer(Whole, 8192);
    Local = Queue.AllocTensor<float>();
  }

  for (uint64_t Steps = 1 + From.next() % 6; Steps != 0; --Steps) {
    uint64_t Step = From.shown("step", From.next() % 32);
    uint64_t A = From.integer(Step < 3 ? 64 : 32), B = From.integer(32);
    switch (Step) {
    case 0: Whole = Whole[A]; break;
    case 1: Whole.SetValue(A, 1); break;
    case 2: Whole.GetValue(A); break;
    case 3: Local = Local[A]; break;
    case 4: Local.SetValue(A, 1); break;
    case 5: Local.GetValue(A); break;
    case 6: Local.SetSize(A); break;
    case 7: Local = LocalTensor<float>(From.position(), 32 * A, B); break;
    case 8: Local = Allocator.Alloc<TPosition::VECCALC, float>(A); break;
    case 9: Local = Buffer.Get<float>(A); break;
    case 10: Local = Buffer.GetWithOffset<float>(A, 32 * B); break;
    case 11: PopStackBuffer<float, TPosition::LCM>(Local); break;
    case 12: Local = Queue.AllocTensor<float>(); break;
    case 13: Queue.EnQue(Local); break;
    case 14: Local = Queue.DeQue<float>(); break;
    case 15: Queue.FreeTensor(Local); break;
    case 16: InPlace.AllocTensor(Local); break;
    case 17: A % 2 ? void(InPlace.EnQue(Local)) : InPlace.DeQue(Local); break;
    case 18: A % 2 ? Queue.FreeAllEvent() : void(Queue.HasIdleBuffer()); break;
    case 19: Pipe.InitBuffer(Queue, A, B); break;
    case 20: Pipe.InitBuffer(Buffer, A); break;
    case 21: Pipe.InitBuffer(Queue, Std::make_tuple(uint32_t(32 * A), uint32_t(B))); break;
    case 22: Pipe.InitBufPool(Pool, A); break;
    case 23: Pool.InitBuffer(Queue, A, B); break;
    case 24: B % 2 ? Pool.InitBufPool(Inner, A) : Pipe.InitBufPool(Inner, A, Pool); break;
    case 25: A % 2 ? Pool.Reset() : B % 2 ? Pipe.Reset() : Pipe.Destroy(); break;
    case 26: Pipe.InitSpmBuffer(Whole, A); break;
    case 27: Pipe.WriteSpmBuffer(Local, int32_t(A), B); break;
    case 28: Pipe.ReadSpmBuffer(Local, int32_t(A), B); break;
    case 29: Pipe.ReleaseEventID<HardEvent::V_S>(A ?: Pipe.AllocEventID<HardEvent::V_S>()); break;
    case 30: Pipe.FetchEventID(HardEvent(A)); break;
    case 31: Duplicate(Local, 1.0f, A); break;
    }
  }
}

enum class Caller { Scalar, SIMD, SIMT };

struct Trial {
  const char *Name;
  Caller CalledFrom;
  bool OnVectorCore, OnVectorPipe;
  void (*Run)(Source &);
};

#define TRIAL(function, ...) {__VA_ARGS__, [](Source &From) { callOnArbitrary(function, From); }},
constexpr Trial Trials[] = {{"the classes", Caller::Scalar, true, true, useClasses}, TRIALS};
constexpr int NumTrials = sizeof(Trials) / sizeof(Trial);

inline void runCall(const Plan *P, unsigned Which) {
  const Trial &T = Trials[P->Calls[Which].Intrinsic];
  Source From{P->Calls[Which], Which, T.OnVectorPipe};
  T.Run(From);
}

#if __NPU_ARCH__ == 3510
__simd_vf__ inline void runOnRegisters(const Plan *P, unsigned Which) { runCall(P, Which); }
__simt_vf__ inline void runOnThreads(Plan P, unsigned Which) { runCall(&P, Which); }
#endif

/// Zeros, small indices, or noise.
__asc_api inline void fillMemory(char *Start, uint64_t Bytes, uint64_t Setting) {
  uint64_t Mask = Setting % 4 == 2 ? 0x000003FC000003FC : Setting % 4 == 3 ? ~0UL : 0;
  for (uint64_t At = 0; At != 512; At += 8)
    *reinterpret_cast<uint64_t *>(Start + At) = mix(Setting + At) & Mask;
  for (uint64_t At = 512; At != Bytes; At += 512)
    memcpy(Start + At, Start, 512);
}

__asc_api inline void fillUnified(uint64_t Setting) {
  if (asc::emu::runsOn(asc::CoreKind::Vector))
    fillMemory(__asc_context.Base[int(asc::Space::Unified)], 128 << 10, Setting);
}

__global__ __aicore__ void trial(Plan P) {
  fillUnified(P.Setting);
  for (unsigned Which : {0, 1}) {
    int Index = P.Calls[Which].Intrinsic;
    if (Index >= 0 && Trials[Index].CalledFrom == Caller::Scalar)
      runCall(&P, Which);
#if __NPU_ARCH__ == 3510
    else if (Index >= 0 && Trials[Index].CalledFrom == Caller::SIMD)
      asc_vf_call<runOnRegisters>(&P, Which);
    else if (Index >= 0)
      asc_vf_call<runOnThreads>(dim3(33), P, Which);
#endif
  }
}

//===-- The search, on the host -------------------------------------------===//

enum class End { Result, Report, Crash };

inline char Output[1 << 16];

inline End attempt(const Plan &P) {
  int Pipe[2];
  if (pipe(Pipe) != 0)
    abort();
  pid_t Child = fork();
  if (Child == 0) {
    dup2(Pipe[1], STDERR_FILENO);
    close(STDOUT_FILENO);
    itimerval Limit{{}, {/*seconds of processor time=*/5, 0}};
    setitimer(ITIMER_PROF, &Limit, nullptr);
    // The host's sanitizers reserve terabytes.
    if (rlimit Memory{2UL << 30, 2UL << 30}; !__sanitizer_print_stack_trace)
      setrlimit(RLIMIT_DATA, &Memory);
    setenv("ASC_OPTIONS", P.Setting & 4 ? "spin_budget=999:halt_on_error=0" : "spin_budget=999", 1);
    Global = reinterpret_cast<uint64_t>(AscendC::GmAlloc(GlobalBytes));
    fillMemory(reinterpret_cast<char *>(Global), 4096, P.Setting);
    AscendC::SetKernelMode(Trials[P.Calls[1].Intrinsic].OnVectorCore ? KernelMode::AIV_MODE
                                                                     : KernelMode::MIX_MODE_1_1);
    asc::emu::configureLaunch(1, 0, asc::emu::testStream());
    trial(P);
    exit(0);
  }
  close(Pipe[1]);
  size_t Length = 0;
  char Rest[4096];
  for (ssize_t Count; (Count = read(Pipe[0], Output + Length, sizeof(Output) - 1 - Length)) > 0;)
    Length += Count;
  while (read(Pipe[0], Rest, sizeof(Rest)) > 0) {
  }
  Output[Length] = 0;
  close(Pipe[0]);

  int Status = 0;
  waitpid(Child, &Status, 0);
  if (WIFSIGNALED(Status))
    snprintf(Output + Length, sizeof(Output) - Length, "%s\n", strsignal(WTERMSIG(Status)));
  // The runtime turns a segmentation fault or a failed division into a report
  // about "the kernel". Here it can only have been an intrinsic's.
  if (WIFSIGNALED(Status) || strstr(Output, "\n  the kernel at"))
    return End::Crash;
  return Status == 0 ? End::Result : strstr(Output, "ERROR: AscSanitizer") ? End::Report : End::Crash;
}

inline unsigned Counts[3], NumClean;

inline void search(int Intrinsic, uint64_t Seed, int Rounds, bool Verbose) {
  auto Random = [State = mix(Seed) + Intrinsic]() mutable { return mix(State += 0x9E3779B97F4A7C15); };
  auto Tame = [&](int Which) {
    Call C{Which, {}};
    for (uint64_t &Draw : C.Draws)
      Draw = Random() & ~1UL;
    return C;
  };

  Plan Clean{};
  Outcome Drawn{};
  bool HasClean = false;
  for (int Round = 0; Round != Rounds; ++Round) {
    Plan P{{{-1, {}}, Tame(Intrinsic)}, Random()};
    if (HasClean && Round % 8 != 0) {
      P.Calls[0] = Clean.Calls[0];
      P.Calls[1] = Clean.Calls[1];
      for (int Changes = 1 + Random() % 3; Changes != 0; --Changes) {
        unsigned Which = P.Calls[0].Intrinsic >= 0 && Random() % 2 ? 0 : 1;
        P.Calls[Which].Draws[Random() % (Drawn.NumDraws[Which] ?: 1)] = Random() | Random() % 2;
      }
    } else if (HasClean && Random() % 2) {
      P.Calls[0] = Tame(Random() % NumTrials);
      P.Calls[1] = Clean.Calls[1];
    }

    *Shared = {};
    End How = attempt(P);
    ++Counts[int(How)];
    if (How == End::Result) {
      Clean = P;
      Drawn = *Shared;
      NumClean += !std::exchange(HasClean, true);
    } else if (How == End::Crash) {
      if (Verbose) {
        Shared->Verbose = true;
        attempt(P);
      }
      printf("CRASH: intrinsic %d, %s, after %s\n%.2000s\n", Intrinsic, Trials[Intrinsic].Name,
             P.Calls[0].Intrinsic < 0 ? "nothing" : Trials[P.Calls[0].Intrinsic].Name, Output);
      fflush(stdout);
      return;
    }
  }
}

} // namespace trials

int main(int Argc, char **Argv) {
  using namespace trials;
  Shared = static_cast<Outcome *>(
      mmap(nullptr, sizeof(Outcome), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (int Index = 0; Index != NumTrials; ++Index)
    if (Argc < 4 || Index == atoi(Argv[3]))
      search(Index, atol(Argv[1]), atoi(Argv[2]) * (Index == 0 ? 32 : 1), Argc > 3);
  printf("%d intrinsics, %u of which ran cleanly: %u results, %u reports, %u crashes\n", NumTrials,
         NumClean, Counts[0], Counts[1], Counts[2]);
  return Counts[2] != 0 || Counts[0] == 0 || Counts[1] == 0;
}
