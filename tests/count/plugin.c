// SPDX-License-Identifier: Apache-2.0
// A plugin for QEMU's user mode that counts the instructions between the marks of marks.h, and
// prints each count in the guest's own output.
#include <inttypes.h>
#include <stdio.h>

#include "marks.h"
#include "qemu_plugin.h"

static uint64_t executed;

static void count_block(unsigned cpu, void* instructions) { executed += (uintptr_t)instructions; }

static void watch_block(uint64_t id, struct block* block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, count_block, 0, (void*)qemu_plugin_tb_n_insns(block));
}

static void watch_marks(uint64_t id, unsigned cpu, int64_t number, uint64_t first, uint64_t a2,
                        uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6, uint64_t a7,
                        uint64_t a8) {
  if ((int)first == kStartMark) executed = 0;
  if ((int)first != kStopMark) return;
  printf("\t%" PRIu64, executed);
  fflush(stdout);
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch_block);
  qemu_plugin_register_vcpu_syscall_cb(id, watch_marks);
  return 0;
}
