// Calls a C function entry once a request; `protocol.rs` describes the protocol, and `data.rs` a
// request. An entry's globals take the place of the library's functions of the same name, so this
// calls none with a short one.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REQUESTS = 3, FIELD_END = 0xff, LENGTH = 0x7fffffff, IS_BUFFER = 1 };

// Static, so that their addresses fit in an `int`. Only what is touched takes memory.
static _Alignas(16) char memory[64 << 20], buffer[256 << 10];
static char marker[4096];
static char *answer;
static size_t length, most;
static int needs_separator;

void golfcheck_call(void *slots);

static void append(const char *bytes, size_t count) {
  if (count > most + 1 - length) count = most + 1 - length;
  memcpy(answer + length, bytes, count);
  length += count;
}

static void append_text(const char *text) { append(text, strlen(text)); }

static void reply(void) {
  uint32_t size = length;
  fwrite(marker, 1, strlen(marker), stderr);
  fwrite(marker, 1, strlen(marker), stdout);
  fwrite(&size, sizeof size, 1, stdout);
  fwrite(answer, 1, length, stdout);
  fflush(NULL);
}

// A list whose length is garbage ends with the limit on output.
static void start_item(void) {
  if (length > most) {
    reply();
    _Exit(0);
  }
  if (needs_separator) append_text(", ");
  needs_separator = 1;
}

void golfcheck_bracket(int bracket) {
  if (bracket == '[') start_item();
  needs_separator = bracket == ']';
  append(&(char){bracket}, 1);
}

// A float, which has a `size`, gets the fewest digits that tell it from its neighbours.
void golfcheck_number(long double number, int size) {
  char text[64];
  start_item();
  if (!size && number > -0x1p127L && number < 0x1p127L && number == (__int128)number) {
    snprintf(text, sizeof text, "%.0Lf", number);
  } else {
    for (int digits = size == 4 ? 6 : 15; digits <= 17; digits++) {
      snprintf(text, sizeof text, "%.*Lg", digits, number);
      if (size == 4 ? strtof(text, NULL) == (float)number : strtod(text, NULL) == (double)number) break;
    }
  }
  append_text(number == number ? text : "NaN");
}

static void append_code(uint32_t code, int is_byte) {
  char bytes[16];
  if (code < ' ' || code == '"' || code == '\\') {
    append(bytes, snprintf(bytes, sizeof bytes, "\\u%04x", code));
    return;
  }
  int rest = is_byte || code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  bytes[0] = rest ? (0xff80 >> rest) | code >> 6 * rest : code;
  for (int at = 1; at <= rest; at++) bytes[at] = 0x80 | (code >> 6 * (rest - at) & 0x3f);
  append(bytes, rest + 1);
}

// Its characters have `size` bytes each, and a zero ends them.
void golfcheck_text(const char *text, int size) {
  start_item();
  if (!text) {
    append_text("null");
    return;
  }
  append_text("\"");
  for (uint64_t code = 0; memcpy(&code, text, size), code; text += size) append_code(code, size == 1);
  append_text("\"");
}

static void receive(FILE *requests, void *bytes, size_t count, size_t room) {
  if (count > room || fread(bytes, 1, count, requests) < count) _Exit(count > room);
}

static uint32_t receive_word(FILE *requests) {
  uint32_t word;
  receive(requests, &word, sizeof word, sizeof word);
  return word & LENGTH;
}

// Reads the first request, which is the marker and then fields of the form `name=value`.
static void greet(FILE *requests) {
  size_t size = receive_word(requests);
  receive(requests, marker, size, sizeof marker - 1);
  for (char *end = marker; (end = memchr(end, FIELD_END, marker + size - end));) {
    *end++ = 0;
    if (!strncmp(end, "limit=", 6)) most = strtoull(end + 6, NULL, 10);
    if (!strncmp(end, "answer=terms", 12)) setvbuf(stdout, NULL, _IONBF, 0);
  }
  answer = malloc(most + 1);
}

// Fills `memory` for the next call, and returns how much of it. What the last call may have written
// past its arguments is cleared.
static size_t receive_arguments(FILE *requests) {
  size_t size = receive_word(requests), count = receive_word(requests);
  uint32_t(*addresses)[2] = malloc(count * sizeof *addresses + 1);
  receive(requests, addresses, count * sizeof *addresses, SIZE_MAX);
  size -= sizeof(uint32_t) + count * sizeof *addresses;
  receive(requests, memory, size, sizeof memory - 4096);
  memset(memory + size, 0, 4096);
  for (size_t at = 0; at < count; at++) {
    char **address = (char **)(memory + addresses[at][0]);
    *address = addresses[at][1] == IS_BUFFER ? memset(buffer, 0, sizeof buffer) : memory + (size_t)*address;
  }
  free(addresses);
  return size;
}

// Leaves junk where the next call's locals will lie, so that one with no value is not a zero by
// luck. The arguments choose its sign, so a call always gets the same.
__attribute__((noinline)) static void fill_stack(size_t size) {
  char stack[8 << 10];
  uint32_t hash = 0;
  for (size_t at = 0; at < size; at++) hash = (hash + (uint8_t)memory[at]) * 0x9e3779b1;
  memset(stack, hash >> 31 ? 0x5a : 0xa5, sizeof stack);
  __asm__ volatile("" : : "r"(stack) : "memory");
}

// It runs in the place of any `main`, so that the source may have one of its own.
__attribute__((constructor)) static void serve(void) {
  FILE *requests = fdopen(REQUESTS, "r");
  greet(requests);
  for (;;) {
    fill_stack(receive_arguments(requests));
    length = needs_separator = 0;
    golfcheck_call(memory);
    reply();
  }
}

__attribute__((weak)) int main(void) { return 0; }
