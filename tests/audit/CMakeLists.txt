# SPDX-License-Identifier: Apache-2.0
if(PLUCK_BOARD)
  add_test(NAME audit COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/audit.sh" $<TARGET_FILE:pluck>)
  pluck_add_to_suite(audit audit pluck)
  add_test(NAME audit_box_codings
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/box_codings.sh" $<TARGET_FILE:pluck>)
  pluck_add_to_suite(audit audit_box_codings pluck)
  add_test(NAME audit_pixel_formats
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/pixel_formats.sh" $<TARGET_FILE:pluck>)
  pluck_add_to_suite(audit audit_pixel_formats pluck)
  if(PLUCK_BOARD STREQUAL "virt")
    set_tests_properties(audit audit_box_codings audit_pixel_formats PROPERTIES ENVIRONMENT
                         "BINUTILS=riscv64-unknown-elf;LDEMULATION=elf32lriscv")
  endif()
endif()
