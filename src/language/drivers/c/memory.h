// The memory of a replayed program as it was before `main`, and a stack for it.
#pragma once

#include <stdlib.h>

#include "pages.h"

enum {
  // A fresh process has 8 MiB, less its arguments and its environment.
  STACK_SIZE = (8 << 20) - (256 << 10),
  STACK_GUARD = 1 << 20,
};

// The stack is `stack_limit..stack_top`, of which cases have used all from `stack_reached`.
static char *stack_limit, *stack_reached, *stack_top;

static void capture_memory(void) {
  // The first `malloc` makes the heap, with system calls that no case is allowed.
  enum { UNCACHED_SIZE = 4096 };
  uintptr_t heap = (uintptr_t)sbrk(0);
  char *volatile block = malloc(UNCACHED_SIZE);
  uintptr_t unused = (uintptr_t)block;
  free(block);
  memset((char *)unused, 0, 2 * UNCACHED_SIZE);
  watch(heap, (uintptr_t)sbrk(0), WRITABLE);
  dl_iterate_phdr(watch_object, NULL);
  char *stack = mmap(NULL, STACK_GUARD + STACK_SIZE + STACK_GUARD, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) give_up();
  stack_limit = stack + STACK_GUARD;
  stack_reached = stack_top = stack_limit + STACK_SIZE;
  protect_watched();
}

// Returns whether a fault at `address` was only the first use of a page, which can now go ahead.
static bool admit(char *address, int stack_fill) {
  char *page = page_of((uintptr_t)address);
  if (page < stack_limit - STACK_GUARD || page >= stack_top + STACK_GUARD) return admit_write(page);
  // A fresh process's stack ends elsewhere.
  if (page < stack_limit || page >= stack_reached) give_up();
  protect(page, stack_reached - page, WRITABLE);
  memset(page, stack_fill, stack_reached - page);
  stack_reached = page;
  return true;
}

static void restore_memory(int stack_fill) {
  restore_pages();
  memset(stack_reached, stack_fill, stack_top - stack_reached);
}
