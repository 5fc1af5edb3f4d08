// System calls, which only the driver may make.
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#if !defined __x86_64__ && !defined __aarch64__
#error "these drivers know only x86-64 and AArch64"
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

// The sixth argument that tells the driver's calls from the entry's and from glibc's. Only `mmap`
// has one, and it takes any whole number of pages where it maps no file.
#define PASSWORD 0x72650000L

// The steps of a seccomp filter.
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ALLOW BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)
#define KILL BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS)
#define IF_EQUAL(value, step) BPF_JUMP(BPF_JMP | BPF_JEQ, value, 0, 1), step
#define ALLOW_OURS LOAD(args[5]), IF_EQUAL(PASSWORD, ALLOW), LOAD(nr)

// Makes a system call with the password, and then clears that, so that no later call has it by
// accident. An error is a negative result.
static long long_call(long number, long first, long second, long third, long fourth, long fifth) {
#ifdef __x86_64__
  register long r10 __asm__("r10") = fourth, r8 __asm__("r8") = fifth;
  __asm__ volatile("mov %6, %%r9d; syscall; xor %%r9d, %%r9d"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "i"(PASSWORD)
                   : "rcx", "r9", "r11", "memory");
  return number;
#else
  register long x0 __asm__("x0") = first, x1 __asm__("x1") = second, x2 __asm__("x2") = third;
  register long x3 __asm__("x3") = fourth, x4 __asm__("x4") = fifth, x8 __asm__("x8") = number;
  __asm__ volatile("mov x5, %6; svc 0; mov x5, xzr"
                   : "+r"(x0)
                   : "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x8), "i"(PASSWORD)
                   : "x5", "memory");
  return x0;
#endif
}

static long call(long number, long first, long second, long third) {
  return long_call(number, first, second, third, 0, 0);
}

// Leaves this case to a fresh process.
static _Noreturn void give_up(void) {
  for (;;) call(SYS_exit_group, 125, 0, 0);
}

static void protect(void *start, size_t size, int protection) {
  if (call(SYS_mprotect, (long)start, (long)size, protection)) give_up();
}

static void install_filter(struct sock_filter *steps, unsigned short count) {
  // The sandbox refuses this, but has done it already.
  long_call(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  struct sock_fprog filter = {count, steps};
  if (call(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (long)&filter)) give_up();
}

// Abandons all frames and calls `function` on another stack.
static _Noreturn void switch_stack(char *top, void (*function)(void)) {
#ifdef __x86_64__
  __asm__ volatile("mov %0, %%rsp; call *%1" ::"r"(top), "r"(function) : "memory");
#else
  __asm__ volatile("mov sp, %0; blr %1" ::"r"(top), "r"(function) : "memory");
#endif
  __builtin_unreachable();
}
