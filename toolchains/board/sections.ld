/* SPDX-License-Identifier: Apache-2.0 */
/* The layout that every board shares. The stack is at the bottom of RAM, so that an overflow
   cannot run into the heap. */
ENTRY(Reset_Handler)

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } > VECTORS

  .text : { *(.text .text.*) *(.rodata .rodata.*) } > CODE
  .ARM.extab : { *(.ARM.extab* .gcc_except_table*) } > CODE
  .ARM.exidx : {
    __exidx_start = .;
    *(.ARM.exidx*)
    __exidx_end = .;
  } > CODE
  .init_array : ALIGN(4) {
    __init_array_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    __init_array_end = .;
  } > CODE

  .stack (NOLOAD) : {
    board_stack_limit = .;
    . += 1M;
    board_stack_top = .;
  } > RAM
  .data : ALIGN(16) {
    board_data_start = .;
    *(.data .data.*)
    . = ALIGN(4);
    board_data_end = .;
  } > RAM AT > CODE
  board_data_image = LOADADDR(.data);
  .bss (NOLOAD) : ALIGN(16) {
    board_bss_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(16);
    board_bss_end = .;
  } > RAM AT > RAM

  end = board_bss_end;
  board_heap_limit = ORIGIN(RAM) + LENGTH(RAM);
}
