# SPDX-License-Identifier: Apache-2.0
# The target pluck_board, which provides board.h.

option(PLUCK_BOARD_DWT "Count cycles with the DWT of a real board, not instructions under QEMU" OFF)

if(PLUCK_BOARD STREQUAL "virt")
  add_library(pluck_board STATIC timer_riscv.c)
elseif(PLUCK_BOARD_MHZ)
  add_library(pluck_board STATIC timer_cortex_m.c)
  target_compile_definitions(pluck_board PRIVATE PLUCK_BOARD_MHZ=${PLUCK_BOARD_MHZ}
                             $<$<BOOL:${PLUCK_BOARD_DWT}>:PLUCK_BOARD_DWT>)
else()
  add_library(pluck_board STATIC timer_host.c)
endif()
target_include_directories(pluck_board PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(pluck_board PRIVATE -O2)
pluck_enable_warnings(pluck_board)
