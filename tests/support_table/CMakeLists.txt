# SPDX-License-Identifier: Apache-2.0
# Each of these presets measures its own columns of docs/support.md, and `host` also the dtypes.

if(PLUCK_PRESET MATCHES "^(host|aarch64|cortex-m0|cortex-m4|cortex-m55)$")
  pluck_add_program(pluck_support_table main.cpp)
  target_compile_options(pluck_support_table PRIVATE -O1)
  # The plugin is given the addresses in the file.
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(pluck_support_table PRIVATE -no-pie)
  endif()

  string(REGEX MATCH "^[0-9]+" major "${CMAKE_CXX_COMPILER_VERSION}")
  set(settings "${PROJECT_BINARY_DIR}/support_table.txt")
  file(WRITE "${settings}"
       "${PLUCK_PRESET} ${CMAKE_CXX_COMPILER_ID}-${major} ${CMAKE_SYSTEM_PROCESSOR}\n")

  find_program(PLUCK_PYTHON3 python3)
  if(PLUCK_PYTHON3)
    set_target_properties(pluck_support_table PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_test(NAME support_table
             COMMAND "${PLUCK_PYTHON3}" -B "${CMAKE_CURRENT_SOURCE_DIR}/table.py" --check
                     "${settings}")
    set_tests_properties(support_table PROPERTIES SKIP_RETURN_CODE 77)
    pluck_add_to_suite(support support_table pluck_support_table)
    # Every run of one of these targets includes `cases`, so no column goes unchecked.
    pluck_add_to_suite(cases support_table pluck_support_table)
  endif()
endif()
