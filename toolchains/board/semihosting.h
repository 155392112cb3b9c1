// SPDX-License-Identifier: Apache-2.0
// What the boards' start-up code asks of the host: the command line, and a way to report a fault.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { kWriteCharacter = 0x03, kGetCommandLine = 0x15, kExit = 0x18, kRunTimeError = 0x20023 };

static int semihost(int operation, const void* argument) {
#if defined(__riscv)
  register int a0 __asm__("a0") = operation;
  register const void* a1 __asm__("a1") = argument;
  // The host knows the request by these three instructions, uncompressed and in one page.
  __asm__ volatile(
      ".balign 16\n"
      ".option push\n"
      ".option norvc\n"
      "slli zero, zero, 0x1f\n"
      "ebreak\n"
      "srai zero, zero, 7\n"
      ".option pop"
      : "+r"(a0)
      : "r"(a1)
      : "memory");
  return a0;
#else
  register int r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
#endif
}

static void write_text(const char* text) {
  for (; *text != '\0'; ++text) semihost(kWriteCharacter, text);
}

__attribute__((noreturn)) static void fail(const char* message) {
  write_text(message);
  for (;;) semihost(kExit, (const void*)kRunTimeError);
}

static void write_hex(const char* label, uint32_t value) {
  char digits[9] = {0};
  for (int i = 7; i >= 0; --i, value >>= 4) digits[i] = "0123456789abcdef"[value & 15];
  write_text(label);
  write_text(digits);
}

// Splits the command line in place, at spaces that no backslash escapes.
static int split_arguments(char* line, char** argv, int capacity) {
  int argc = 0;
  while (*line != '\0') {
    if (argc == capacity) fail("too many arguments\n");
    char* out = argv[argc++] = line;
    for (; *line != '\0' && *line != ' '; ++line) {
      if (*line == '\\' && line[1] != '\0') ++line;
      *out++ = *line;
    }
    if (*line == ' ') ++line;
    *out = '\0';
  }
  argv[argc] = NULL;
  return argc;
}

static char** read_arguments(int* argc) {
  enum { kMaxArguments = 1024 };
  static char line[64 * 1024];
  static char* argv[kMaxArguments + 1];
  uintptr_t request[2] = {(uintptr_t)line, sizeof line};
  if (semihost(kGetCommandLine, request) != 0) fail("the command line is too long\n");
  *argc = split_arguments(line, argv, kMaxArguments);
  return argv;
}
