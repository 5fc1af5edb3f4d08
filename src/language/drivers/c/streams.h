// What the entry gets in place of its three pipes. stdio is glibc's own, down to the last call.
#pragma once

#include <errno.h>
#include <sys/stat.h>

#include "memory.h"
#include "stdio_table.h"
#include "wire.h"

// What is left of the case's standard input.
static struct Span unread;
static bool has_complained;

// The kernel answers a bad address with an error, where copying would crash.
static volatile bool is_copying;

ssize_t read(int descriptor, void *buffer, size_t most) {
  if (descriptor != 0 || most > INT32_MAX) give_up();
  size_t left = unread.end - unread.start, count = most < left ? most : left;
  is_copying = true;
  memcpy(buffer, unread.start, count);
  is_copying = false;
  unread.start += count;
  return count;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  if (descriptor != 1 && descriptor != 2) give_up();
  is_copying = true;
  if (descriptor == 1) push(&printed, bytes, count);
  // One byte shows that there was something; a fresh run gives the judge the rest.
  if (descriptor == 2 && count && !has_complained) {
    push(&complained, bytes, 1);
    has_complained = true;
  }
  is_copying = false;
  return count;
}

static ssize_t read_file(FILE *file, void *buffer, ssize_t most) {
  return read(file->_fileno, buffer, most);
}

static ssize_t write_file(FILE *file, const void *bytes, ssize_t count) {
  return write(file->_fileno, bytes, count);
}

static off64_t seek_file(FILE *file, off64_t offset, int origin) {
  (void)offset, (void)origin;
  if (file->_fileno > 2) give_up();
  errno = ESPIPE;
  return -1;
}

static int describe_file(FILE *file, struct stat64 *status) {
  if (file->_fileno > 2) give_up();
  *status = (struct stat64){.st_mode = S_IFIFO, .st_blksize = page_size};
  return 0;
}

// A function that is missed is harmless, since its system call ends the process.
static void divert_streams(void) {
  divert("_IO_file_read", read_file);
  divert("_IO_file_write", write_file);
  divert("_IO_file_seek", seek_file);
  divert("_IO_file_stat", describe_file);
}
