// SPDX-License-Identifier: Apache-2.0
// Start-up for the QEMU boards: from reset to main(argc, argv), with stdio over semihosting.
// The exception handlers are weak and have their CMSIS names, so a program may define its own.
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "semihosting.h"

extern uint32_t board_data_image[], board_data_start[], board_data_end[];
extern uint32_t board_bss_start[], board_bss_end[], board_stack_limit[];
extern char board_heap_limit[], board_stack_top[];
extern void (*__init_array_start[])(void), (*__init_array_end[])(void);
void initialise_monitor_handles(void);
int main(int argc, char** argv);

// What the C library expects of the start files that this one replaces. Link-time optimisation
// would drop them unless marked as used, since the library's references appear only after it.
__attribute__((used)) void* __dso_handle;
__attribute__((used)) void _fini(void) {}

__attribute__((used)) void* _sbrk(ptrdiff_t bytes) {
  static char* heap_end = (char*)board_bss_end;
  if (bytes > board_heap_limit - heap_end) {
    errno = ENOMEM;
    return (void*)-1;
  }
  heap_end += bytes;
  return heap_end - bytes;
}

// `frame` holds the registers that the core saved on taking the exception. Assembly calls this by
// name, and link-time optimisation may rename a static function.
__attribute__((used)) void board_report_fault(const uint32_t* frame) {
  uint32_t exception;
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
  write_hex("\nfault: exception 0x", exception);
#if defined(__thumb2__)  // Cortex-M0 and M23 have no CFSR.
  write_hex(", CFSR 0x", *(volatile uint32_t*)0xE000ED28);
#endif
  if (frame < board_stack_limit) fail(", stack overflow\n");
  write_hex(", pc 0x", frame[6]);
  write_hex(", lr 0x", frame[5]);
  fail("\n");
}

// Moves to a fresh stack, as the fault may be that the old one ran out.
__attribute__((naked)) void Default_Handler(void) {
  __asm__(
      "mov r0, sp\n"
      "ldr r1, =board_heap_limit\n"
      "mov sp, r1\n"
      "bl board_report_fault\n"
      ".ltorg");
}

__attribute__((noinline, noreturn)) static void run_main(void) {
  int argc;
  char** const argv = read_arguments(&argc);

  initialise_monitor_handles();
  for (void (**init)(void) = __init_array_start; init != __init_array_end; ++init) (*init)();
  exit(main(argc, argv));
}

void Reset_Handler(void) {
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
  *(volatile uint32_t*)0xE000ED88 |= 0xFu << 20;  // CPACR: switch on the FPU and Helium
  __asm__ volatile("dsb\nisb" ::: "memory");
#endif
  const uint32_t* image = board_data_image;
  for (uint32_t* word = board_data_start; word != board_data_end; ++word) *word = *image++;
  for (uint32_t* word = board_bss_start; word != board_bss_end; ++word) *word = 0;
  run_main();
}

#define DEFAULT_HANDLER __attribute__((weak, alias("Default_Handler")))
DEFAULT_HANDLER void NMI_Handler(void);
DEFAULT_HANDLER void HardFault_Handler(void);
DEFAULT_HANDLER void MemManage_Handler(void);
DEFAULT_HANDLER void BusFault_Handler(void);
DEFAULT_HANDLER void UsageFault_Handler(void);
DEFAULT_HANDLER void SVC_Handler(void);
DEFAULT_HANDLER void PendSV_Handler(void);
DEFAULT_HANDLER void SysTick_Handler(void);

__attribute__((section(".vectors"), used)) static const struct {
  char* stack_top;
  void (*handlers[15])(void);
} vectors = {board_stack_top,
             {Reset_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler,
              UsageFault_Handler, Default_Handler, NULL, NULL, NULL, SVC_Handler, Default_Handler,
              NULL, PendSV_Handler, SysTick_Handler}};
