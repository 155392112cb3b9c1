/* SPDX-License-Identifier: Apache-2.0 */
/* Arm MPS3 with AN547. Test images outgrow its 2 MiB of SRAM, so code and data are in DDR. */
MEMORY {
  VECTORS (rx) : ORIGIN = 0x00000000, LENGTH = 1K
  CODE (rx) : ORIGIN = 0x61000000, LENGTH = 16M
  RAM (rw) : ORIGIN = 0x60000000, LENGTH = 16M
}
INCLUDE sections.ld
