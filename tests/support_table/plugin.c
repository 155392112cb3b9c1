// SPDX-License-Identifier: Apache-2.0
// A plugin for QEMU that measures how much of a kernel's work is done on several elements at once.
// For each call that main.cpp reports, it writes four numbers to the file `out=`:
//
// - The executed instructions that belong to the extension `isa=`, and all executed instructions.
// - With `isa=swar` or `dsp`, the bytes of 8- and 16-bit tensors that were loaded or stored by
//   accesses wider than an element, and all their bytes that were.
//
// `hook=`, `reported=`, `memory=` and `size=` locate main.cpp's symbols, in hexadecimal.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../count/qemu_plugin.h"

enum { kLoadsAndStores = 3 };

struct share {
  uint64_t part;
  uint64_t whole;
};

static bool (*in_extension)(const uint8_t* code, size_t size);
static bool watches_words;
static uint64_t hook;
static uint64_t reported;
static uint64_t memory;
static uint64_t memory_size;
static FILE* out;
static bool in_kernel;
static struct share instructions;
static struct share bytes;

// Not the 16-bit multiplies, which compilers also use for portable code.
static bool is_dsp(const uint8_t* code, size_t size) {
  if (size != 4) return false;
  const unsigned group = (unsigned)code[1] << 4 | code[0] >> 4;
  const bool bit_7 = (code[2] & 0x80) != 0;
  return (group >= 0xFA8 && group <= 0xFAF && !bit_7) ||   // Parallel adds and subtracts
         (group == 0xFAA && bit_7) ||                      // sel
         ((group == 0xFA2 || group == 0xFA3) && bit_7) ||  // sxtb16 and uxtb16
         (group >= 0xFB2 && group <= 0xFB7) ||             // smlad to usada8
         group == 0xEAC;                                   // pkhbt and pkhtb
}

// The Advanced SIMD space of Thumb-2, and coprocessors 14 and 15.
static bool is_helium(const uint8_t* code, size_t size) {
  if (size != 4) return false;
  return (code[1] & 0xEF) == 0xEF || ((code[1] & 0xEC) == 0xEC && (code[3] & 0x0E) == 0x0E);
}

// Only 128-bit operations. Scalar float code also moves and zeroes whole registers, so that does
// not count, here or on x86.
static bool is_neon(const uint8_t* code, size_t size) {
  uint32_t word = 0;
  memcpy(&word, code, size);
  const bool moves = (word & 0xBFE0FC00) == 0x0EA01C00 && (word >> 5 & 31) == (word >> 16 & 31);
  const bool sets = (word & 0x9FF80400) == 0x0F000400;
  const bool computes = (word & 0xDE000000) == 0x4E000000 && !moves && !sets;
  return computes || (word & 0xBE000000) == 0x0C000000 ||  // ld1 to st4
         (word & 0xFE000000) == 0xAC000000 ||              // ldp and stp of Q registers
         (word & 0xFE800000) == 0x3C800000;                // ldr and str of one
}

// `code` is at an opcode of the 0F map. A scalar one has the prefix F2 or F3.
static bool is_packed_sse(const uint8_t* code, bool has_scalar_prefix) {
  const uint8_t opcode = code[0];
  if (opcode == 0x6F || opcode == 0x7F || opcode == 0x28 || opcode == 0x29) return code[1] < 0xC0;
  if (opcode == 0x70 || opcode == 0x5B) return true;
  const bool serves_scalars = (opcode >= 0x54 && opcode <= 0x57) || opcode == 0xEF ||  // Logic
                              opcode == 0x6E || opcode == 0x7E || opcode == 0xD6;      // movd, movq
  if (has_scalar_prefix || serves_scalars) return false;
  return (opcode >= 0x10 && opcode <= 0x17) || (opcode >= 0x50 && opcode <= 0x76) ||
         opcode == 0xC2 || (opcode >= 0xC4 && opcode <= 0xC6) || opcode >= 0xD1;
}

static bool is_x86_vector(const uint8_t* code, size_t size) {
  if (code[0] == 0xC4 || code[0] == 0xC5) {
    const bool is_long = code[0] == 0xC4;
    const uint8_t vex = code[1 + is_long];
    const bool in_0f_map = !is_long || (code[1] & 0x1F) == 1;
    return (vex & 4) != 0 || (in_0f_map && is_packed_sse(code + 2 + is_long, (vex & 2) != 0));
  }
  const bool has_scalar_prefix = code[0] == 0xF2 || code[0] == 0xF3;
  size_t at = has_scalar_prefix || code[0] == 0x66;
  if (at < size && (code[at] & 0xF0) == 0x40) ++at;  // REX
  return at + 2 < size && code[at] == 0x0F && is_packed_sse(code + at + 1, has_scalar_prefix);
}

static void count_block(unsigned cpu, void* user) {
  const struct share* const block = user;
  if (!in_kernel) return;
  instructions.part += block->part;
  instructions.whole += block->whole;
}

static void count_access(unsigned cpu, uint32_t info, uint64_t address, void* user) {
  const uint64_t element_shift = (address - memory) / (memory_size / 3);
  if (!in_kernel || address < memory || element_shift > 1) return;
  const unsigned shift = qemu_plugin_mem_size_shift(info);
  if (shift > element_shift) bytes.part += 1U << shift;
  bytes.whole += 1U << shift;
}

static void begin_or_end(unsigned cpu, void* user) {
  in_kernel = !in_kernel;
  if (in_kernel) instructions = bytes = (struct share){0, 0};
}

static void report(unsigned cpu, void* user) {
  fprintf(out, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", instructions.part,
          instructions.whole, bytes.part, bytes.whole);
  fflush(out);
}

static void watch_block(uint64_t id, struct block* block) {
  const uint64_t first = qemu_plugin_tb_vaddr(block);
  if (first == hook) return qemu_plugin_register_vcpu_tb_exec_cb(block, begin_or_end, 0, NULL);
  if (first == reported) return qemu_plugin_register_vcpu_tb_exec_cb(block, report, 0, NULL);
  struct share counts = {0, qemu_plugin_tb_n_insns(block)};
  for (size_t i = 0; i < counts.whole; ++i) {
    struct instruction* const instruction = qemu_plugin_tb_get_insn(block, i);
    if (watches_words) {
      qemu_plugin_register_vcpu_mem_cb(instruction, count_access, 0, kLoadsAndStores, NULL);
    }
    if (in_extension != NULL &&
        in_extension(qemu_plugin_insn_haddr(instruction), qemu_plugin_insn_size(instruction))) {
      ++counts.part;
    }
  }
  struct share* const kept = malloc(sizeof *kept);
  *kept = counts;
  qemu_plugin_register_vcpu_tb_exec_cb(block, count_block, 0, kept);
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  for (int i = 0; i < argc; ++i) {
    const char* const value = strchr(argv[i], '=') + 1;
    if (strcmp(argv[i], "isa=swar") == 0 || strcmp(argv[i], "isa=dsp") == 0) watches_words = true;
    if (strcmp(argv[i], "isa=dsp") == 0) in_extension = is_dsp;
    if (strcmp(argv[i], "isa=helium") == 0) in_extension = is_helium;
    if (strcmp(argv[i], "isa=neon") == 0) in_extension = is_neon;
    if (strcmp(argv[i], "isa=sse2") == 0) in_extension = is_x86_vector;
    if (strcmp(argv[i], "isa=avx2") == 0) in_extension = is_x86_vector;
    if (strncmp(argv[i], "hook=", 5) == 0) hook = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "reported=", 9) == 0) reported = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "memory=", 7) == 0) memory = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "size=", 5) == 0) memory_size = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "out=", 4) == 0) out = fopen(value, "w");
  }
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch_block);
  return out != NULL ? 0 : 1;
}
