//===- Fiber.cpp - A stack that can be left and resumed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The only file of the runtime that is tied to a processor. The switch is our
// own because SIMT barriers make one for each thread, and ucontext, which also
// saves the signal mask, takes a system call for it.
//
//===----------------------------------------------------------------------===//

#include "Core/Fiber.h"
#include "Core/Report.h"

#include <mutex>
#include <sys/mman.h>
#include <vector>

using namespace asc::runtime;

#ifndef __x86_64__
#error "port __asc_switch, __asc_enter and Stack::start to this processor"
#endif

// __asc_enter finds its function and argument in two of the saved registers.
// An undefined return address ends a debugger's backtrace there.
__asm__(R"(
  .text
  .globl __asc_switch, __asc_enter
  .hidden __asc_switch, __asc_enter
  .type __asc_switch, @function
  .type __asc_enter, @function
__asc_switch:
  .irp reg, rbp, rbx, r12, r13, r14, r15
  push %\reg
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp reg, r15, r14, r13, r12, rbx, rbp
  pop %\reg
  .endr
  ret
  .size __asc_switch, . - __asc_switch
__asc_enter:
  .cfi_startproc
  .cfi_undefined rip
  mov %r14, %rdi
  call *%r15
  ud2
  .cfi_endproc
  .size __asc_enter, . - __asc_enter
)");

extern "C" void __asc_enter();

static constexpr size_t PageBytes = 4096;

/// Each guard page costs two of the 65,530 mappings that Linux allows.
static constexpr size_t MaxGuardedStacks = 16384;

static std::mutex PoolMutex;
static size_t StacksMade = 0;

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

Stack::Stack() {
  std::scoped_lock Lock(PoolMutex);
  if (!pool().empty()) {
    Low = pool().back();
    pool().pop_back();
    return;
  }
  char *Guard = mapPages(PageBytes + Bytes);
  if (StacksMade++ < MaxGuardedStacks)
    mprotect(Guard, PageBytes, PROT_NONE);
  Low = Guard + PageBytes;
}

Stack::~Stack() {
  std::scoped_lock Lock(PoolMutex);
  pool().push_back(Low);
}

Continuation Stack::start(void (*Entry)(void *), void *Argument) {
  struct Frame {
    void (*R15)(void *);
    void *R14, *R13, *R12, *RBX, *RBP;
    void (*ReturnAddress)();
  };
  // Staggered, so that the tops of many stacks do not share a few cache sets.
  size_t Stagger = reinterpret_cast<uintptr_t>(Low) / PageBytes % 61 * 64;
  auto *Top = reinterpret_cast<Frame *>(Low + Bytes - Stagger) - 1;
  *Top = {Entry, Argument, nullptr, nullptr, nullptr, nullptr, __asc_enter};
  return {Top};
}
