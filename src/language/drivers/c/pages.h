// Putting the memory of a process back as it was.
//
// All that is writable is made read-only, and a page is saved when it is first written. So putting
// it all back costs only the pages that some case has used, however large the entry's arrays.
#pragma once

#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "system.h"

enum {
  // Beyond this a fresh process is quicker than putting it all back.
  MOST_SAVED = 4 << 20,
  WRITABLE = PROT_READ | PROT_WRITE,
};

struct Region {
  char *start;
  size_t size;
  int protection;
};

static size_t page_size;
static struct Region watched[1024], changed[MOST_SAVED / 4096];
static size_t watched_count, changed_count;
// The first contents of each of `changed`, one after another.
static char saved[MOST_SAVED] __attribute__((aligned(4096)));
static size_t saved_size;

static char *page_of(uintptr_t address) { return (char *)(address & -page_size); }

static void save(char *start, size_t size) {
  if (changed_count == COUNT(changed) || size > MOST_SAVED - saved_size) give_up();
  changed[changed_count++] = (struct Region){start, size, WRITABLE};
  memcpy(saved + saved_size, start, size);
  saved_size += (size + 63) & -64;
}

static void watch(uintptr_t start, uintptr_t end, int protection) {
  if (watched_count == COUNT(watched)) give_up();
  char *first = page_of(start), *past = page_of(end + page_size - 1);
  if (first < past) watched[watched_count++] = (struct Region){first, past - first, protection};
}

// The loader's own function, which also makes the block of a library that has not yet used it.
void *__tls_get_addr(size_t module_and_offset[2]);

// Watches the variables of a program or a library, unless that is the driver.
static int watch_object(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size, (void)data;
  const ElfW(Phdr) *segments = object->dlpi_phdr, *past = segments + object->dlpi_phnum;
  uintptr_t fixed_start = 0, fixed_end = 0, ours = (uintptr_t)&page_size;
  for (const ElfW(Phdr) *segment = segments; segment < past; segment++) {
    if (segment->p_type != PT_GNU_RELRO) continue;
    fixed_start = object->dlpi_addr + segment->p_vaddr;
    fixed_end = fixed_start + segment->p_memsz;
  }
  for (const ElfW(Phdr) *segment = segments; segment < past; segment++) {
    uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
    bool is_data = segment->p_type == PT_LOAD && segment->p_flags & PF_W;
    // The kernel writes beside the thread-locals, so their page cannot be watched.
    if (segment->p_type == PT_TLS)
      save(__tls_get_addr((size_t[]){object->dlpi_tls_modid, 0}), segment->p_memsz);
    if (!is_data || (start <= ours && ours < end)) continue;
    if (fixed_start <= start && start < fixed_end) start = fixed_end;
    if (start < end) watch(start, end, WRITABLE);
  }
  return 0;
}

// From here on the first write to each watched page is a fault, which `admit_write` has to meet.
static void protect_watched(void) {
  for (struct Region *region = watched; region < watched + watched_count; region++)
    protect(region->start, region->size, region->protection & ~PROT_WRITE);
}

// Returns whether a fault in this page was only the first write to it, which can now go ahead.
static bool admit_write(char *page) {
  for (size_t at = 0; at < changed_count; at++)
    if (changed[at].start == page && changed[at].size == page_size) return false;
  for (size_t at = 0; at < watched_count; at++) {
    if ((size_t)(page - watched[at].start) >= watched[at].size) continue;
    save(page, page_size);
    protect(page, page_size, watched[at].protection);
    return true;
  }
  return false;
}

static void restore_pages(void) {
  const char *first = saved;
  for (size_t at = 0; at < changed_count; at++) {
    memcpy(changed[at].start, first, changed[at].size);
    first += (changed[at].size + 63) & -64;
  }
}

// Has `handler` meet bad addresses and divisions by zero, on a stack that is not watched.
static void catch_faults(void (*handler)(int, siginfo_t *, void *)) {
  static char own_stack[256 << 10];
  stack_t stack = {.ss_sp = own_stack, .ss_size = sizeof own_stack};
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  if (sigaltstack(&stack, NULL) || sigaction(SIGSEGV, &action, NULL) ||
      sigaction(SIGFPE, &action, NULL))
    give_up();
}
