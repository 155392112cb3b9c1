// SPDX-License-Identifier: Apache-2.0
// A plugin for QEMU that records which code ran, in a new file in the folder `out=`. The first line
// is QEMU's command line, with tabs between its words. Each other line has the first address and
// the end of a block. QEMU translates a block just before it first runs it, and ends it at any
// branch, so nothing needs to be counted at run time.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "qemu_plugin.h"

static FILE* out;

static void record_block(uint64_t id, struct block* block) {
  const struct instruction* last =
      qemu_plugin_tb_get_insn(block, qemu_plugin_tb_n_insns(block) - 1);
  fprintf(out, "%" PRIu64 " %" PRIu64 "\n", qemu_plugin_tb_vaddr(block),
          qemu_plugin_insn_vaddr(last) + qemu_plugin_insn_size(last));
}

int qemu_plugin_install(uint64_t id, const void* info, int argc, char** argv) {
  if (argc != 1 || strncmp(argv[0], "out=", 4) != 0) return 1;
  char path[4096];
  snprintf(path, sizeof path, "%s/XXXXXX", argv[0] + 4);
  out = fdopen(mkstemp(path), "w");
  FILE* const command = fopen("/proc/self/cmdline", "r");
  if (out == NULL || command == NULL) return 1;
  // QEMU's user mode exits without flushing.
  setvbuf(out, NULL, _IOLBF, 0);
  for (int byte; (byte = fgetc(command)) != EOF;) fputc(byte == 0 ? '\t' : byte, out);
  fputc('\n', out);
  fclose(command);
  qemu_plugin_register_vcpu_tb_trans_cb(id, record_block);
  return 0;
}
