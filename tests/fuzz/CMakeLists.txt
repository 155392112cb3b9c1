# SPDX-License-Identifier: Apache-2.0
add_library(pluck_fuzz_calls OBJECT EXCLUDE_FROM_ALL extreme_call.cpp fuzz_call.cpp fuzz_views.cpp
            prepared_harness.cpp reach.cpp)
target_link_libraries(pluck_fuzz_calls PRIVATE pluck)
pluck_enable_warnings(pluck_fuzz_calls)

pluck_add_program(pluck_fuzz_replay replay_main.cpp)
target_link_libraries(pluck_fuzz_replay PRIVATE pluck_fuzz_calls pluck_test_support)
if("fuzz" IN_LIST PLUCK_SUITES OR
   PLUCK_PRESET MATCHES "^(host|host-sanitize.*|i686|armhf|cortex-m4|cortex-m55)$" OR
   (PLUCK_PREFER_SIZE AND PLUCK_PRESET MATCHES "^(aarch64|armhf|cortex-)"))
  pluck_add_test(fuzz pluck_fuzz_replay --seeds 0 10000)
endif()

option(PLUCK_LIBFUZZER "Build pluck_fuzz, and instrument the library for it (Clang only)" OFF)
if(PLUCK_LIBFUZZER)
  # Only the library's coverage guides the search. The values that it compares are no help, since
  # the fuzzer's bytes are choices and not data.
  target_compile_options(pluck PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  pluck_add_program(pluck_fuzz libfuzzer_main.cpp)
  # The reference takes most of the time, and the linker may pick either one's copy of a template.
  target_compile_options(pluck_references PRIVATE -O2)
  target_compile_options(pluck_test_support PRIVATE -O2)
  target_compile_options(pluck_fuzz_calls PRIVATE -O1)
  target_link_libraries(pluck_fuzz PRIVATE pluck_fuzz_calls pluck_test_support -fsanitize=fuzzer)
endif()
