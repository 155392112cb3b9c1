/* SPDX-License-Identifier: Apache-2.0 */
/* Arm MPS2 with AN500: code in SSRAM1, data in PSRAM. */
MEMORY {
  VECTORS (rx) : ORIGIN = 0x00000000, LENGTH = 1K
  CODE (rx) : ORIGIN = 0x00000400, LENGTH = 4M - 1K
  RAM (rw) : ORIGIN = 0x60000000, LENGTH = 16M
}
INCLUDE sections.ld
