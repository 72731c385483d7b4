//===- Fiber.cpp - A stack that can be left and resumed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The switch is our own because SIMT barriers make one for each thread, and
// ucontext, which also saves the signal mask, takes a system call for it.
//
//===----------------------------------------------------------------------===//

#include "Support/Fiber.h"
#include "Support/Format.h"

#include <atomic>
#include <mutex>
#include <sys/mman.h>
#include <vector>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

using namespace asc::runtime;

// __asc_enter finds its function and argument in two of the saved registers.
// An undefined return address ends a debugger's backtrace there.
extern "C" void __asc_enter();

#ifdef __x86_64__
namespace {
/// What a switch leaves on the stack.
struct Frame {
  void (*Entry)(void *);
  void *Argument;
  uint64_t OtherRegisters[4] = {};
  void (*ReturnAddress)() = __asc_enter;
};
} // namespace

__asm__(R"(
  .text
  .irp name, __asc_switch, __asc_hand_over, __asc_jump, __asc_enter
  .globl \name
  .hidden \name
  .type \name, @function
  .endr
  .macro save
  .irp reg, rbp, rbx, r12, r13, r14, r15
  push %\reg
  .endr
  mov %rsp, (%rdi)
  .endm
  .macro restore from
  mov %\from, %rsp
  .irp reg, r15, r14, r13, r12, rbx, rbp
  pop %\reg
  .endr
  .endm
__asc_switch:
  save
  restore rsi
  ret
  .size __asc_switch, . - __asc_switch
__asc_hand_over:
  save
  restore rsi
  pop %rcx
  jmp *%rcx
  .size __asc_hand_over, . - __asc_hand_over
__asc_jump:
  restore rdi
  pop %rcx
  jmp *%rcx
  .size __asc_jump, . - __asc_jump
__asc_enter:
  .cfi_startproc
  .cfi_undefined rip
  mov %r14, %rdi
  call *%r15
  ud2
  .cfi_endproc
  .size __asc_enter, . - __asc_enter
)");
#else
namespace {
struct Frame {
  void (*Entry)(void *);
  void *Argument;
  uint64_t OtherRegisters[9] = {};
  void (*ReturnAddress)() = __asc_enter;
  double FloatRegisters[8] = {};
};
} // namespace

// All of them resume by a return. Where branch targets are enforced, no other
// indirect branch may land after a call.
__asm__(R"(
  .text
  .p2align 2
  .irp name, __asc_switch, __asc_hand_over, __asc_jump, __asc_enter
  .globl \name
  .hidden \name
  .type \name, %function
  .endr
  .macro registers move
  \move x19, x20, [sp, #0]
  \move x21, x22, [sp, #16]
  \move x23, x24, [sp, #32]
  \move x25, x26, [sp, #48]
  \move x27, x28, [sp, #64]
  \move x29, x30, [sp, #80]
  \move d8, d9, [sp, #96]
  \move d10, d11, [sp, #112]
  \move d12, d13, [sp, #128]
  \move d14, d15, [sp, #144]
  .endm
__asc_switch:
__asc_hand_over:
  sub sp, sp, #160
  registers stp
  mov x2, sp
  str x2, [x0]
  mov x0, x1
__asc_jump:
  mov sp, x0
  registers ldp
  add sp, sp, #160
  ret
  .irp name, __asc_switch, __asc_hand_over, __asc_jump
  .size \name, . - \name
  .endr
__asc_enter:
  .cfi_startproc
  .cfi_undefined x30
  mov x0, x20
  blr x19
  udf #0
  .cfi_endproc
  .size __asc_enter, . - __asc_enter
)");
#endif

#if __has_feature(address_sanitizer)
extern "C" void __asc_switch(void **From, void *To);

// Their frames may never return, so ASan must not leave its marks in them.
[[clang::no_sanitize("address")]] void
asc::runtime::switchTo(Continuation &From, Continuation To) {
  __sanitizer_start_switch_fiber(nullptr, To.StackLow, To.StackBytes);
  __sanitizer_finish_switch_fiber(nullptr, &From.StackLow, &From.StackBytes);
  __asc_switch(&From.StackPointer, To.StackPointer);
}

[[clang::no_sanitize("address")]] void
asc::runtime::handOver(Continuation &From, Continuation To) {
  switchTo(From, To);
}

[[clang::no_sanitize("address")]] void asc::runtime::jumpTo(Continuation To) {
  Continuation Abandoned;
  switchTo(Abandoned, To);
  __builtin_unreachable();
}
#endif

/// Each guard page costs two of the 65,530 mappings that Linux allows.
static constexpr size_t MaxGuardedStacks = 16384;

static std::mutex PoolMutex;
static std::atomic<size_t> GuardedStacks{0};

static std::vector<char *> &pool() {
  static auto *Free = new std::vector<char *>;
  return *Free;
}

char *asc::runtime::mapPages(size_t Bytes) {
  void *Pages = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Pages == MAP_FAILED)
    fatal("the host has no memory left for an emulated core");
  return static_cast<char *>(Pages);
}

static void guard(char *Page) {
  // MADV_GUARD_INSTALL, since Linux 6.13, needs no mapping of its own.
  constexpr int InstallGuard = 102;
  // QEMU accepts any advice, and ignores what it does not know.
  static const bool TakesAdvice = madvise(Page, LargestPageBytes, -1) != 0;
  if ((!TakesAdvice || madvise(Page, LargestPageBytes, InstallGuard) != 0) &&
      GuardedStacks++ < MaxGuardedStacks)
    mprotect(Page, LargestPageBytes, PROT_NONE);
}

Stack::Stack() {
  std::scoped_lock Lock(PoolMutex);
  if (!pool().empty()) {
    Low = pool().back();
    pool().pop_back();
    return;
  }
  char *Guard = mapPages(LargestPageBytes + Bytes);
  guard(Guard);
  Low = Guard + LargestPageBytes;
}

Stack::~Stack() {
  std::scoped_lock Lock(PoolMutex);
  pool().push_back(Low);
}

static Continuation startAt(char *Low, char *High, void (*Entry)(void *),
                            void *Argument) {
  auto *Top = reinterpret_cast<Frame *>(High) - 1;
  Continuation Start{Top};
#if __has_feature(address_sanitizer)
  Start.StackLow = Low;
  Start.StackBytes = High - Low;
  // The stack's last user may have been abandoned with its frames.
  __asan_unpoison_memory_region(Low, High - Low);
#endif
  *Top = {Entry, Argument};
  return Start;
}

/// Keeps the tops of many stacks from sharing a few cache sets.
static size_t stagger(size_t Index) { return Index * 3 % 56 * 64; }

Continuation Stack::start(void (*Entry)(void *), void *Argument) {
  size_t Page = reinterpret_cast<uintptr_t>(Low) / LargestPageBytes;
  return startAt(Low, Low + Bytes - stagger(Page), Entry, Argument);
}

ThreadStacks::ThreadStacks() : Low(mapPages(AllBytes)) {
  madvise(Low, AllBytes, MADV_NOHUGEPAGE);
}

Continuation ThreadStacks::start(size_t Index, void (*Entry)(void *),
                                 void *Argument) {
  if (Index == Used)
    guard(Low + Used++ * Bytes);
  // The stacks after it are likely to be needed soon.
  size_t Later = Index + 4;
  __builtin_prefetch(Low + (Later + 1) * Bytes - stagger(Later) - 64, /*rw=*/1);
  return startAt(Low + Index * Bytes,
                 Low + (Index + 1) * Bytes - stagger(Index), Entry, Argument);
}
