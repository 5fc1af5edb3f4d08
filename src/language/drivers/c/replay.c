// Runs a C program again and again in one process; `replayed.rs` says how it is asked.
//
// This library is preloaded into the entry's own binary, so every variable lies where it does in a
// fresh process. Between cases all memory is put back, glibc's too, and with it stdio, `malloc`,
// `rand`, `strtok` and `errno`. Whatever else could leave a trace needs a system call, and a
// seccomp filter makes that fatal: the judge then runs the case in a fresh process.
#define _GNU_SOURCE

#include "streams.h"

// Golfers declare variables as parameters of `main`, which get whatever is in the registers.
typedef int Main(long count, char **arguments, char **environment, long, long, long);

// A program with locals that it does not set runs a case on a stack of each of these bytes, which
// make numbers that are positive, negative and zero. It has to do the same on all.
static const unsigned char STACK_FILLS[] = {0x55, 0xaa, 0};

static Main *entry_main;
static long spare_registers[3];
static char *program_name, *driver_stack;
static size_t runs_per_case;

static struct {
  struct Span request;
  size_t runs;
  // The lengths of `printed` and `complained` before this run, and before the first.
  size_t printed, complained, printed_first;
  char ending[2], first_ending[2];
  bool first_complained;
  long count;
  char **arguments;
} current;

static void run_entry(void) {
  char **arguments = current.arguments;
  long count = current.count, *spare = spare_registers;
  exit(entry_main(count, arguments, arguments + count + 1, spare[0], spare[1], spare[2]));
}

// Lays the arguments and the environment out on the stack, as the kernel does.
static void lay_out(struct Span arguments) {
  // Room for what a program writes past them, where a fresh process has the auxiliary vector.
  enum { GAP = 320 };
  size_t name_size = strlen(program_name) + 1, size = arguments.end - arguments.start;
  size_t variables = 0, count = 1;
  while (environ[variables]) size += strlen(environ[variables++]) + 1;
  for (char *at = arguments.start; at < arguments.end; at++) count += *at == (char)FIELD_END;
  char *text = stack_top - GAP - size - name_size;
  size_t table_size = (count + variables + 2) * sizeof text;
  char **pointers = (char **)((uintptr_t)(text - GAP - table_size) & -16);
  current.count = count;
  current.arguments = pointers;
  *pointers++ = memcpy(text, program_name, name_size);
  for (text += name_size; arguments.start < arguments.end; *text++ = 0) {
    struct Span argument = next_field(&arguments);
    *pointers++ = text;
    text = mempcpy(text, argument.start, argument.end - argument.start);
  }
  *pointers++ = NULL;
  for (size_t at = 0; at < variables; at++) text = stpcpy(pointers[at] = text, environ[at]) + 1;
  pointers[variables] = NULL;
  // In a fresh process these are the very pointers that `main` gets.
  environ = pointers;
  program_invocation_name = current.arguments[0];
}

static _Noreturn void start_run(void) {
  if (current.runs == 0) {
    current.request = receive();
    current.printed_first = printed.length;
  }
  current.printed = printed.length;
  current.complained = complained.length;
  has_complained = false;
  restore_memory(STACK_FILLS[current.runs]);
  struct Span fields = current.request;
  unread = next_field(&fields);
  lay_out(fields);
  switch_stack((char *)current.arguments, run_entry);
}

// Keeps the first run of a case, and holds the others to it.
static void end_run(void) {
  if (current.runs == 0) {
    memcpy(current.first_ending, current.ending, 2);
    current.first_complained = has_complained;
  } else {
    size_t length = current.printed - current.printed_first;
    char *first = printed.bytes + current.printed_first;
    if (printed.length - current.printed != length || memcmp(first, first + length, length) ||
        memcmp(current.first_ending, current.ending, 2) ||
        current.first_complained != has_complained)
      give_up();
    printed.length = current.printed;
    complained.length = current.complained;
  }
  if (++current.runs == runs_per_case) {
    current.runs = 0;
    reply(current.ending);
  }
  start_run();
}

static _Noreturn void end(bool is_killed, int number) {
  current.ending[0] = is_killed;
  current.ending[1] = number;
  switch_stack(driver_stack, end_run);
}

void _exit(int status) { end(false, status); }

void exit(int status) {
  fflush(NULL);
  end(false, status);
}

// These would have `exit` do more.
int __cxa_atexit(void) { give_up(); }
int on_exit(void (*function)(int, void *), void *argument) {
  (void)function, (void)argument;
  give_up();
}

// A crash ends only the case, and loses what it had not flushed.
static void on_fault(int number, siginfo_t *cause, void *context) {
  (void)context;
  if (number == SIGSEGV && admit(cause->si_addr, STACK_FILLS[current.runs])) return;
  if (is_copying) give_up();
  end(true, number);
}

// From here on a system call of anyone else's kills the process.
static void forbid_system_calls(void) {
  struct sock_filter steps[] = {ALLOW_OURS, IF_EQUAL(SYS_rt_sigreturn, ALLOW), KILL};
  install_filter(steps, COUNT(steps));
}

// The one argument, if there is one, says that the entry has locals that it does not set.
static int serve(long count, char **arguments, char **environment, long fourth, long fifth,
                 long sixth) {
  (void)environment;
  memcpy(spare_registers, (long[]){fourth, fifth, sixth}, sizeof spare_registers);
  program_name = arguments[0];
  runs_per_case = (int)count > 1 ? COUNT(STACK_FILLS) : 1;
  driver_stack = (char *)((uintptr_t)__builtin_frame_address(0) & -16) - 1024;
  page_size = getpagesize();
  memcpy(marker, receive().start, MARKER_SIZE);
  unsetenv("LD_PRELOAD");
  unsetenv("LD_BIND_NOW");
  divert_streams();
  catch_faults(on_fault);
  errno = 0;
  capture_memory();
  forbid_system_calls();
  start_run();
}

int __libc_start_main(Main *main, int count, char **arguments, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
  __typeof__(__libc_start_main) *start = dlsym(RTLD_NEXT, "__libc_start_main");
  entry_main = main;
  return start(serve, count, arguments, init, fini, loader_fini, stack_end);
}
