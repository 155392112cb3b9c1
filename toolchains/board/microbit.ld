/* SPDX-License-Identifier: Apache-2.0 */
/* QEMU's micro:bit, with the memories that run-qemu enlarges. */
MEMORY {
  VECTORS (rx) : ORIGIN = 0x00000000, LENGTH = 1K
  CODE (rx) : ORIGIN = 0x00000400, LENGTH = 8M - 1K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16M
}
INCLUDE sections.ld
