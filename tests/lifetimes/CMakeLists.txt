# SPDX-License-Identifier: Apache-2.0
# Clang warns of each argument that would dangle, and of no other.
find_program(PLUCK_CLANGXX clang++)
if(PLUCK_PRESET STREQUAL "host" AND PLUCK_CLANGXX)
  add_test(NAME dangling_warnings COMMAND_EXPAND_LISTS
           COMMAND "${PLUCK_CLANGXX}" -std=c++17 -fsyntax-only -Xclang -verify
                   "-I$<JOIN:$<TARGET_PROPERTY:pluck,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                   -x c++ "${CMAKE_CURRENT_SOURCE_DIR}/dangling.inc")
endif()
