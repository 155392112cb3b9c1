// Start-up for the QEMU boards: from reset to main(argc, argv), with stdio over semihosting.
// The exception handlers are weak and have their CMSIS names, so a program may define its own.
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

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

enum { kWriteCharacter = 0x03, kGetCommandLine = 0x15, kExit = 0x18, kRunTimeError = 0x20023 };

static int semihost(int operation, const void* argument) {
  register int r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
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

__attribute__((noinline, noreturn)) static void run_main(void) {
  enum { kMaxArguments = 1024 };
  static char line[64 * 1024];
  static char* argv[kMaxArguments + 1];
  uintptr_t request[2] = {(uintptr_t)line, sizeof line};
  if (semihost(kGetCommandLine, request) != 0) fail("the command line is too long\n");
  const int argc = split_arguments(line, argv, kMaxArguments);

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
