/* SPDX-License-Identifier: Apache-2.0 */
/* QEMU's RISC-V board. QEMU loads the whole image into RAM, and starts at its first address. */
MEMORY {
  CODE (rx) : ORIGIN = 0x80000000, LENGTH = 15M
  STACK (rw) : ORIGIN = 0x80F00000, LENGTH = 1M
  RAM (rw) : ORIGIN = 0x81000000, LENGTH = 64M
}
ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.board_start)) *(.text .text.*) } > CODE
  .rodata (READONLY) : { *(.rodata .rodata.* .srodata .srodata.* .gcc_except_table*) } > CODE
  .eh_frame (READONLY) : ALIGN(4) {
    board_unwind_tables = .;
    KEEP(*(.eh_frame))
    LONG(0)
  } > CODE

  .init_array : {
    __init_array_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    __init_array_end = .;
  } > RAM
  .data : { *(.data .data.* .sdata .sdata.*) } > RAM
  /* There is one thread, which uses the template of thread-local storage in place. */
  .tdata : ALIGN(16) {
    board_thread_data = .;
    *(.tdata .tdata.* .tbss .tbss.* .tcommon)
  } > RAM
  /* The linker gives a template of only zeros no addresses of its own. */
  .bss : {
    . += SIZEOF(.tdata) + 16;
    *(.sbss .sbss.* .bss .bss.* COMMON)
  } > RAM

  board_stack_top = ORIGIN(STACK) + LENGTH(STACK);
  __heap_start = ALIGN(16);
  __heap_end = ORIGIN(RAM) + LENGTH(RAM);
}
