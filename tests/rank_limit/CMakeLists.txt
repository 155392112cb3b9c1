# SPDX-License-Identifier: Apache-2.0
# A program links with the library's rank limit, and with no other.
if(NOT PLUCK_PRESET STREQUAL "host")
  return()
endif()

function(pluck_add_link_test name rank)
  add_test(NAME ${name} COMMAND_EXPAND_LISTS
           COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -DPLUCK_MAX_RANK=${rank}
                   "-I$<JOIN:$<TARGET_PROPERTY:pluck,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                   "${CMAKE_CURRENT_SOURCE_DIR}/program.cpp" $<TARGET_FILE:pluck> -o ${name})
endfunction()

math(EXPR other_rank "${PLUCK_MAX_RANK} + 1")
pluck_add_link_test(same_rank_links ${PLUCK_MAX_RANK})
pluck_add_link_test(other_rank_fails ${other_rank})
set_tests_properties(other_rank_fails PROPERTIES
                     PASS_REGULAR_EXPRESSION "[Uu]ndefined.*max_rank_${other_rank}")
