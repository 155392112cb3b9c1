/* SPDX-License-Identifier: Apache-2.0 */
/* Arm MPS2 with AN505, in the secure state: code in SSRAM1, data in PSRAM. */
MEMORY {
  VECTORS (rx) : ORIGIN = 0x10000000, LENGTH = 1K
  CODE (rx) : ORIGIN = 0x10000400, LENGTH = 4M - 1K
  RAM (rw) : ORIGIN = 0x80000000, LENGTH = 16M
}
INCLUDE sections.ld
