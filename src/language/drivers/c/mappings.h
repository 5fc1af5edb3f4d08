// Keeps track of the memory that a process maps, by standing in for `mmap` and its kin.
#pragma once

#include "pages.h"

// The mappings that were made before the snapshot, and after it those of the running call.
static struct Region mappings[COUNT(watched)];
static size_t mapping_count;
static bool has_snapshot;

static void add_mapping(char *start, char *end, int protection) {
  if (mapping_count == COUNT(mappings)) give_up();
  if (start < end) mappings[mapping_count++] = (struct Region){start, end - start, protection};
}

static char *end_of(char *start, size_t size) {
  return start + ((size + getpagesize() - 1) & -(size_t)getpagesize());
}

// Cuts a range out of the mappings. A call may change only those that it has made itself.
static void remove_mapping(char *start, char *end) {
  size_t removed = 0;
  for (size_t at = mapping_count; at--;) {
    struct Region old = mappings[at];
    char *old_end = old.start + old.size;
    if (old_end <= start || end <= old.start) continue;
    removed += (old_end < end ? old_end : end) - (old.start > start ? old.start : start);
    mappings[at] = mappings[--mapping_count];
    add_mapping(old.start, start, old.protection);
    add_mapping(end, old_end, old.protection);
  }
  if (has_snapshot && removed != (size_t)(end - start)) give_up();
}

void *mmap(void *wanted, size_t size, int protection, int flags, int file, off_t offset) {
  if (flags & MAP_SHARED && protection & PROT_WRITE) give_up();
  if (flags & MAP_FIXED) remove_mapping(wanted, end_of(wanted, size));
  long start = flags & MAP_ANONYMOUS
                   ? long_call(SYS_mmap, (long)wanted, size, protection, flags, -1)
                   : syscall(SYS_mmap, wanted, size, protection, flags, file, offset);
  if (start < 0) give_up();
  add_mapping((char *)start, end_of((char *)start, size), protection);
  return (void *)start;
}

__typeof__(mmap) mmap64 __attribute__((alias("mmap"), nothrow, leaf));

int munmap(void *start, size_t size) {
  remove_mapping(start, end_of(start, size));
  if (call(SYS_munmap, (long)start, size, 0)) give_up();
  return 0;
}

int mprotect(void *start, size_t size, int protection) {
  remove_mapping(start, end_of(start, size));
  protect(start, size, protection);
  add_mapping(start, end_of(start, size), protection);
  return 0;
}

static void watch_mappings(void) {
  for (struct Region *one = mappings; one < mappings + mapping_count; one++)
    if (one->protection & PROT_WRITE)
      watch((uintptr_t)one->start, (uintptr_t)one->start + one->size, one->protection);
  mapping_count = 0;
  has_snapshot = true;
}

static void unmap_those_of_call(void) {
  while (mapping_count) munmap(mappings->start, mappings->size);
}
