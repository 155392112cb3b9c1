// SPDX-License-Identifier: Apache-2.0
// Start-up for QEMU's RISC-V board: from reset to main(argc, argv), with stdio over semihosting.
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>

#include "semihosting.h"

extern void (*__init_array_start[])(void), (*__init_array_end[])(void);
int main(int argc, char** argv);

// Link-time optimisation would drop what only assembly or the C library names, unless it is marked
// as used.
__attribute__((used)) void* __dso_handle;

// All that local statics need of a C++ run-time library, with one thread.
__attribute__((used, weak)) int __cxa_guard_acquire(const char* guard) { return *guard == 0; }
__attribute__((used, weak)) void __cxa_guard_release(char* guard) { *guard = 1; }
__attribute__((used, weak)) void __cxa_guard_abort(char* guard) { (void)guard; }

// picolibc's own streams both go to the host's standard error.
static int out_handle, error_handle;

static int put(char character, FILE* stream) {
  const int handle = stream == stdout ? out_handle : error_handle;
  return sys_semihost_write(handle, &character, 1) == 0 ? (unsigned char)character : EOF;
}

static FILE in = FDEV_SETUP_STREAM(NULL, sys_semihost_getc, NULL, _FDEV_SETUP_READ);
static FILE out = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
static FILE error = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
__attribute__((used)) FILE* const stdin = &in;
__attribute__((used)) FILE* const stdout = &out;
__attribute__((used)) FILE* const stderr = &error;

__attribute__((used)) void board_report_fault(uint32_t cause, uint32_t pc, uint32_t value) {
  write_hex("\nfault: mcause 0x", cause);
  write_hex(", pc 0x", pc);
  write_hex(", mtval 0x", value);
  fail("\n");
}

__attribute__((used)) void board_run_main(void) {
  int argc;
  char** const argv = read_arguments(&argc);
  out_handle = sys_semihost_open(":tt", SH_OPEN_W);
  error_handle = sys_semihost_open(":tt", SH_OPEN_A);
  for (void (**init)(void) = __init_array_start; init != __init_array_end; ++init) (*init)();
  exit(main(argc, argv));
}

// A trap moves to a fresh stack, as its cause may be a bad stack pointer.
__attribute__((naked, used, section(".text.board_start"))) void _start(void) {
  __asm__(
      ".option push\n"
      ".option arch, +zicsr\n"
      "la sp, board_stack_top\n"
      "la tp, board_thread_data\n"
      "la t0, 1f\n"
      "csrw mtvec, t0\n"
      "tail board_run_main\n"
      ".balign 4\n"
      "1: la sp, __heap_end\n"
      "csrr a0, mcause\n"
      "csrr a1, mepc\n"
      "csrr a2, mtval\n"
      "tail board_report_fault\n"
      ".option pop");
}
