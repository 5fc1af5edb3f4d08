// glibc's stdio makes its system calls through a table, and not through `read` and `write`.
#pragma once

#include <dlfcn.h>
#include <stdio.h>

#include "pages.h"

// Puts `ours` into that table, in the place of glibc's function of this name.
static void divert(const char *name, void *ours) {
  enum { TABLE_LENGTH = 21 };
  // The table's address follows each `FILE`.
  void **table = *(void ***)(stdout + 1), *theirs = dlsym(RTLD_NEXT, name);
  char *page = page_of((uintptr_t)table);
  protect(page, (char *)(table + TABLE_LENGTH) - page, WRITABLE);
  for (size_t slot = 0; theirs && slot < TABLE_LENGTH; slot++)
    if (table[slot] == theirs) table[slot] = ours;
}
