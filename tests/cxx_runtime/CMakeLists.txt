# SPDX-License-Identifier: Apache-2.0
# The part of a C++ run-time library that the test support needs, for a target that has only the
# headers. It has no streams, so Catch2 cannot run on it.
if(PLUCK_LIBSTDCXX_HEADERS)
  add_library(pluck_cxx_runtime STATIC EXCLUDE_FROM_ALL exceptions.cpp library.cpp)
  target_compile_options(pluck_cxx_runtime PRIVATE -O2)
  pluck_enable_warnings(pluck_cxx_runtime)
  target_link_libraries(pluck_test_support PUBLIC pluck_cxx_runtime)
endif()
