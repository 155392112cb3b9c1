// SPDX-License-Identifier: Apache-2.0
// A plugin that stops QEMU at any misaligned access. A RISC-V core may trap there, but QEMU's do
// not.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "qemu_plugin.h"

enum { kLoadsAndStores = 3 };

static void check_access(unsigned cpu, uint32_t info, uint64_t address, void* instruction) {
  if (address % (1U << qemu_plugin_mem_size_shift(info)) == 0) return;
  fprintf(stderr, "misaligned access to %" PRIx64 " by the instruction at %" PRIxPTR "\n", address,
          (uintptr_t)instruction);
  _Exit(1);
}

static void watch_block(uint64_t id, struct block* block) {
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); ++i) {
    struct instruction* const instruction = qemu_plugin_tb_get_insn(block, i);
    void* const address = (void*)(uintptr_t)qemu_plugin_insn_vaddr(instruction);
    qemu_plugin_register_vcpu_mem_cb(instruction, check_access, 0, kLoadsAndStores, address);
  }
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch_block);
  return 0;
}
