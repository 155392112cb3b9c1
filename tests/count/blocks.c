// SPDX-License-Identifier: Apache-2.0
// A plugin for QEMU that says which blocks of code ran between two addresses, given in hexadecimal
// as `start=` and `stop=`. For each such interval it appends a line to the file `out=`, with the
// first address, the end, the runs and the taken branches of each block.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu_plugin.h"

struct tally {
  uint64_t first;
  uint64_t end;
  uint64_t runs;
  uint64_t jumps;
  struct tally* next;
};

static uint64_t start;
static uint64_t stop;
static FILE* out;
// The blocks of this interval, and the one that ran last: null outside an interval.
static struct tally* seen;
static struct tally* previous;

static void end_interval(void) {
  for (; seen != NULL; seen = seen->next) {
    fprintf(out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 " ", seen->first, seen->end,
            seen->runs, seen->jumps);
    seen->runs = seen->jumps = 0;
  }
  fputc('\n', out);
  fflush(out);
  previous = NULL;
}

static void count_block(unsigned cpu, void* user) {
  struct tally* const block = user;
  if (previous == NULL && block->first != start) return;
  if (block->first == stop) return end_interval();
  if (previous != NULL && previous->end != block->first) ++previous->jumps;
  if (block->runs++ == 0) {
    block->next = seen;
    seen = block;
  }
  previous = block;
}

static void watch_block(uint64_t id, struct block* block) {
  const struct instruction* last =
      qemu_plugin_tb_get_insn(block, qemu_plugin_tb_n_insns(block) - 1);
  struct tally* const tally = calloc(1, sizeof *tally);
  tally->first = qemu_plugin_tb_vaddr(block);
  tally->end = qemu_plugin_insn_vaddr(last) + qemu_plugin_insn_size(last);
  qemu_plugin_register_vcpu_tb_exec_cb(block, count_block, 0, tally);
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  for (int i = 0; i < argc; ++i) {
    const char* const value = strchr(argv[i], '=') + 1;
    if (strncmp(argv[i], "start=", 6) == 0) start = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "stop=", 5) == 0) stop = strtoull(value, NULL, 16);
    if (strncmp(argv[i], "out=", 4) == 0) out = fopen(value, "w");
  }
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch_block);
  return out != NULL ? 0 : 1;
}
