# SPDX-License-Identifier: Apache-2.0
# A view of a dtype that the build left out compiles, unless PLUCK_STRICT_DTYPES is set.
if(NOT PLUCK_PRESET STREQUAL "host")
  return()
endif()

function(pluck_add_view_test name strict view)
  add_test(NAME ${name} COMMAND_EXPAND_LISTS
           COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -fsyntax-only -DPLUCK_STRICT_DTYPES=${strict}
                   -DPLUCK_DATA_DTYPES=PLUCK_BUILD_I8 -DPLUCK_INDEX_DTYPES=PLUCK_BUILD_I32 -DVIEW=${view}
                   "-I$<JOIN:$<TARGET_PROPERTY:pluck,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                   -x c++ "${CMAKE_CURRENT_SOURCE_DIR}/views.inc")
endfunction()

pluck_add_view_test(left_out_dtype_compiles 0 from_array<std::int16_t>)
pluck_add_view_test(built_dtypes_compile 1 from_all<std::int32_t>)
foreach(source array pointer container)
  pluck_add_view_test(left_out_${source}_fails 1 from_${source}<std::int16_t>)
  set_tests_properties(left_out_${source}_fails PROPERTIES PASS_REGULAR_EXPRESSION "leaves this dtype out")
endforeach()
