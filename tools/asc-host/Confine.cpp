//===- Confine.cpp - Runs a stranger's code harmlessly --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Confine.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <vector>

#ifdef __x86_64__
static constexpr uint32_t Architecture = AUDIT_ARCH_X86_64;
static constexpr int ReadLink = SYS_readlink;
#else
static constexpr uint32_t Architecture = AUDIT_ARCH_AARCH64;
static constexpr int ReadLink = SYS_readlinkat;
#endif

bool asc::confineProcess() {
  std::vector<sock_filter> Steps;
  auto Load = [&](uint32_t Offset) {
    Steps.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, Offset));
  };
  auto Answer = [&](uint32_t Verdict) {
    Steps.push_back(BPF_STMT(BPF_RET | BPF_K, Verdict));
  };
  // Gives the verdict if the test of the loaded word has the outcome `Holds`.
  auto AnswerIf = [&](uint16_t Test, uint32_t Value, bool Holds,
                      uint32_t Verdict) {
    Steps.push_back(
        {static_cast<uint16_t>(BPF_JMP | Test | BPF_K), !Holds, Holds, Value});
    Answer(Verdict);
  };
  constexpr uint32_t Refuse = SECCOMP_RET_ERRNO | EPERM;

  Load(offsetof(seccomp_data, arch));
  AnswerIf(BPF_JEQ, Architecture, false, Refuse);
  Load(offsetof(seccomp_data, nr));
  for (uint32_t Call :
       {SYS_read,          SYS_pread64,        SYS_write,        SYS_writev,
        SYS_lseek,         SYS_close,          SYS_fstat,        SYS_newfstatat,
        SYS_getcwd,        ReadLink,           SYS_mmap,         SYS_mprotect,
        SYS_munmap,        SYS_mremap,         SYS_madvise,      SYS_brk,
        SYS_futex,         SYS_getpid,         SYS_gettid,       SYS_getrandom,
        SYS_clock_gettime, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_exit,
        SYS_exit_group,    SYS_sigaltstack})
    AnswerIf(BPF_JEQ, Call, true, SECCOMP_RET_ALLOW);
  AnswerIf(BPF_JEQ, SYS_openat, false, Refuse);
  Load(offsetof(seccomp_data, args[2]));
  AnswerIf(BPF_JSET, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, true, Refuse);
  Answer(SECCOMP_RET_ALLOW);

  sock_fprog Filter{static_cast<unsigned short>(Steps.size()), Steps.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Filter) == 0;
}
