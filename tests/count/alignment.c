// SPDX-License-Identifier: Apache-2.0
// A plugin that stops QEMU at a misaligned access by Helium or the FPU. Silicon faults there, but
// QEMU 7 to 10 do not.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "qemu_plugin.h"

enum { kLoadsAndStores = 3 };

struct access {
  uint64_t address;
  unsigned widest_shift;
};

static void check_access(unsigned cpu, uint32_t info, uint64_t address, void* user) {
  const struct access* const access = user;
  unsigned shift = qemu_plugin_mem_size_shift(info);
  if (shift > access->widest_shift) shift = access->widest_shift;
  if (address % (1U << shift) == 0) return;
  fprintf(stderr, "misaligned access to %" PRIx64 " by the instruction at %" PRIx64 "\n", address,
          access->address);
  _Exit(1);
}

static void watch_block(uint64_t id, struct block* block) {
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); ++i) {
    struct instruction* const instruction = qemu_plugin_tb_get_insn(block, i);
    if (qemu_plugin_insn_size(instruction) != 4) continue;
    const uint16_t* const code = qemu_plugin_insn_haddr(instruction);
    if ((code[0] & 0xEE00) != 0xEC00) continue;
    // QEMU does `vld2`, `vld4` and their stores by words, though only their elements need to be
    // aligned. Nothing needs more than a word.
    const int interleaves = code[0] >> 8 == 0xFC && (code[1] & 0x1E00) == 0x1E00;
    struct access* const access = malloc(sizeof *access);
    *access =
        (struct access){qemu_plugin_insn_vaddr(instruction), interleaves ? code[1] >> 7 & 3U : 2};
    qemu_plugin_register_vcpu_mem_cb(instruction, check_access, 0, kLoadsAndStores, access);
  }
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch_block);
  return 0;
}
