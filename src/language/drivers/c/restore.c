// Makes every call of a function the first of its process, in any language whose runtime has one
// thread; `first_calls.rs` says how it is asked.
//
// This library is preloaded into the function's usual driver, and stands in for `read`. When the
// driver asks for its first call, the library takes a snapshot of all memory. When it asks for the
// next, the process goes back to that snapshot, and so gets that call as its first. Whatever else
// could leave a trace needs a system call, and a seccomp filter makes that fatal: the judge then
// gives the call a new process.
#define _GNU_SOURCE

#include <fenv.h>
#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "mappings.h"
#include "stdio_table.h"

enum { REQUESTS = 3, LENGTH = 0x7fffffff };

static const char ACKNOWLEDGEMENT[] = "restoring\n";

// What has been read of the requests, of which the driver has had all up to `taken`.
static char requests[64 << 10];
static size_t requests_length, taken;
// How much of the current request the driver has yet to read.
static size_t unread;
static bool is_greeted;

static jmp_buf snapshot;
static fenv_t floating_point;
static _Alignas(16) char own_stack[64 << 10];

// Until the snapshot, the process may not start a thread, or map memory unseen.
static void forbid_untracked_memory(void) {
  struct sock_filter steps[] = {
      ALLOW_OURS,
      IF_EQUAL(SYS_clone, KILL),
      IF_EQUAL(SYS_mremap, KILL),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mmap, 1, 0),
      ALLOW,
      // The loader maps a library's zeroed data at a fixed place.
      LOAD(args[3]),
      BPF_STMT(BPF_ALU | BPF_AND, MAP_ANONYMOUS | MAP_FIXED),
      IF_EQUAL(MAP_ANONYMOUS, KILL),
      ALLOW,
  };
  install_filter(steps, COUNT(steps));
}

// Allows a system call only on the descriptors from `least` to `most`, as its argument `index`.
#define ALLOW_ON(number, index, least, most)                                \
  BPF_JUMP(BPF_JMP | BPF_JEQ, number, 0, 5), LOAD(args[index]),             \
      BPF_JUMP(BPF_JMP | BPF_JGE, least, 0, 2),                             \
      BPF_JUMP(BPF_JMP | BPF_JGT, most, 1, 0), ALLOW, KILL

// After the snapshot, only the system calls that leave nothing behind are allowed.
static void forbid_traces(void) {
  struct sock_filter steps[] = {
      ALLOW_OURS,
      IF_EQUAL(SYS_write, ALLOW),
      IF_EQUAL(SYS_writev, ALLOW),
      IF_EQUAL(SYS_rt_sigreturn, ALLOW),
      IF_EQUAL(SYS_clock_gettime, ALLOW),
      IF_EQUAL(SYS_getpid, ALLOW),
      IF_EQUAL(SYS_sched_yield, ALLOW),
      // Standard input is an empty pipe, and no pipe has a position.
      ALLOW_ON(SYS_read, 0, 0, 0),
      ALLOW_ON(SYS_lseek, 0, 0, REQUESTS),
      ALLOW_ON(SYS_fstat, 0, 0, REQUESTS),
      ALLOW_ON(SYS_newfstatat, 0, 0, REQUESTS),
#ifdef SYS_dup2
      // Python's driver puts its streams back before each reply.
      ALLOW_ON(SYS_dup2, 1, 1, 2),
#else
      ALLOW_ON(SYS_dup3, 1, 1, 2),
#endif
      KILL,
  };
  install_filter(steps, COUNT(steps));
}

// The kernel does not fault on a page that is watched, but fails. So the page is written first.
ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  long count = call(SYS_getrandom, (long)memset(buffer, 0, size), size, flags);
  if (count < 0) give_up();
  return count;
}

static void on_fault(int number, siginfo_t *cause, void *context) {
  (void)context;
  if (number != SIGSEGV || !admit_write(page_of((uintptr_t)cause->si_addr))) give_up();
}

static uintptr_t heap_start;

// Grows the heap now, since no call may.
static void watch_heap(void) {
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  void *volatile room = malloc(2 * MOST_SAVED);
  free(room);
  watch(heap_start, (uintptr_t)sbrk(0), WRITABLE);
}

// A call may use half of the stack. The arguments and the environment lie at its top.
static void watch_stack(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit)) give_up();
  const char *last_text = (const char *)getauxval(AT_EXECFN);
  uintptr_t top = (uintptr_t)last_text + strlen(last_text);
  char *guard = page_of(top - limit.rlim_cur / 2);
  // This read makes the stack grow that far.
  *(volatile char *)guard;
  protect(guard, page_size, PROT_NONE);
  watch((uintptr_t)guard + page_size, top, WRITABLE);
}

// The thread's own record holds the values of `pthread_setspecific`.
static void save_thread(void) {
  const uint32_t *size = dlsym(RTLD_DEFAULT, "_thread_db_sizeof_pthread");
  const char *is_alone = dlsym(RTLD_DEFAULT, "__libc_single_threaded");
  if (!size || !is_alone || !*is_alone) give_up();
  save((char *)pthread_self(), *size);
}

static void take_snapshot(void) {
  fegetenv(&floating_point);
  catch_faults(on_fault);
  watch_heap();
  watch_stack();
  save_thread();
  dl_iterate_phdr(watch_object, NULL);
  watch_mappings();
  protect_watched();
  forbid_traces();
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    call(SYS_write, stream, (long)ACKNOWLEDGEMENT, strlen(ACKNOWLEDGEMENT));
  _longjmp(snapshot, 1);
}

static void return_to_snapshot(void) {
  unmap_those_of_call();
  restore_pages();
  fesetenv(&floating_point);
  _longjmp(snapshot, 1);
}

// Waits until there are at least `count` bytes of requests.
static void receive(size_t count) {
  if (requests_length - taken >= count) return;
  memmove(requests, requests + taken, requests_length -= taken);
  for (taken = 0; requests_length < count;) {
    long more = call(SYS_read, REQUESTS, (long)(requests + requests_length),
                     sizeof requests - requests_length);
    if (more <= 0) give_up();
    requests_length += more;
  }
}

// Never gives more than the rest of one request, so the driver has to ask again for the next.
static ssize_t read_request(void *buffer, size_t most) {
  if (!unread) {
    if (is_greeted) {
      if (has_snapshot) switch_stack(own_stack + sizeof own_stack, return_to_snapshot);
      if (!_setjmp(snapshot)) switch_stack(own_stack + sizeof own_stack, take_snapshot);
    }
    uint32_t length;
    receive(sizeof length);
    memcpy(&length, requests + taken, sizeof length);
    unread = sizeof length + (length & LENGTH);
    is_greeted = true;
  }
  receive(1);
  size_t count = requests_length - taken;
  if (count > unread) count = unread;
  if (count > most) count = most;
  memcpy(buffer, requests + taken, count);
  taken += count;
  unread -= count;
  return count;
}

// A driver may read its requests through a copy of their descriptor, as PHP's does.
static bool has_requests(int descriptor) {
  static int copy = REQUESTS;
  struct stat given, original;
  if (!is_greeted && !fstat(descriptor, &given) && !fstat(REQUESTS, &original) &&
      given.st_dev == original.st_dev && given.st_ino == original.st_ino)
    copy = descriptor;
  return descriptor == copy;
}

ssize_t read(int descriptor, void *buffer, size_t most) {
  if (has_requests(descriptor)) return read_request(buffer, most);
  return syscall(SYS_read, descriptor, buffer, most, 0L, 0L, 0L);
}

static ssize_t read_file(FILE *file, void *buffer, ssize_t most) {
  return read(file->_fileno, buffer, most);
}

__attribute__((constructor)) static void start(void) {
  page_size = getpagesize();
  // The environment has kept `malloc` from mapping memory, so all that it has lies in one piece.
  heap_start = (uintptr_t)sbrk(0) - mallinfo2().arena;
  const char *ours[] = {"LD_PRELOAD", "LD_BIND_NOW", "MALLOC_MMAP_MAX_"};
  for (size_t at = 0; at < COUNT(ours); at++) unsetenv(ours[at]);
  divert("_IO_file_read", read_file);
  forbid_untracked_memory();
}
