#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0
# Usage: mistakes.sh COMPILER FLAG...
# Each mistake with the C macros must fail to compile, for its own reason and without -Werror, where
# its correction compiles without a warning. Run it in the repository's root.
set -euo pipefail
compiler=("$@" -fsyntax-only -Iplatform/include -Ikernels/include)
status=0 corrections=

compile() {
  "${compiler[@]}" "${@:2}" - 2>&1 <<END
#include <pluck/pluck_c.h>
extern int16_t array[4][2], *pointer, (*rows)[2], *pointers[4];
extern const int16_t constant[4][2];
extern char text[4];
extern pluck_context ctx;
void use(int16_t parameter[4]);
void use(int16_t parameter[4]) { (void)parameter; $1 }
END
}

# mistake REASON WRONG RIGHT
mistake() {
  local output
  if output=$(compile "(void)$2;") || ! grep -qE "error.*($1)" <<<"$output"; then
    printf '%s should fail with %s\n%s\n' "$2" "$1" "$output"
    status=1
  fi
  corrections+="(void)$3;"
}

shape='PLUCK_SHAPE(4)'
pointer=pluck_needs_an_array_not_a_pointer
mistake $pointer "PLUCK_VIEW_AS(pointer, PLUCK_I16, $shape)" "PLUCK_VIEW_AS(array, PLUCK_I16, $shape)"
mistake $pointer "PLUCK_VIEW(pointer, $shape)" "PLUCK_VIEW(constant, $shape)"
mistake $pointer "PLUCK_FIXED(parameter, $shape)" "PLUCK_FIXED(array, $shape)"
mistake $pointer 'PLUCK_ROOM(rows)' 'PLUCK_ROOM(*rows)'
mistake $pointer 'PLUCK_ROOM(&array)' 'PLUCK_ROOM(array)'
mistake $pointer 'PLUCK_CONTEXT(pointers)' 'PLUCK_CONTEXT(text)'
mistake $pointer 'PLUCK_SET_SCRATCH(&ctx, pointer)' 'PLUCK_SET_SCRATCH(&ctx, array)'

const='pluck_cannot_write_a_const_array|no matching function'
mistake "$const" 'PLUCK_ROOM(constant)' 'PLUCK_ROOM(array[1])'
mistake "$const" 'PLUCK_CONTEXT(constant)' 'PLUCK_CONTEXT(array)'

size=pluck_needs_a_dtype_of_the_element_size
mistake $size 'PLUCK_ROOM_AS(array, PLUCK_I32)' 'PLUCK_ROOM_AS(array, PLUCK_U16)'
mistake $size 'PLUCK_ROOM_AS(array, PLUCK_I8)' 'PLUCK_ROOM_AS(array, PLUCK_F16)'
mistake $size 'PLUCK_ROOM_AS(text, 13)' 'PLUCK_ROOM_AS(text, PLUCK_BOOL)'
mistake pluck_needs_a_dtype_for_this_element_type 'PLUCK_ROOM(text)' 'PLUCK_ROOM_AS(text, PLUCK_U8)'

if [[ $* != *c++* ]]; then
  mistake has_top_k 'PLUCK_SAMPLE_OPTIONS(.has_top_k = true)' 'PLUCK_SAMPLE_OPTIONS(.top_k = 1)'
  right='PLUCK_SSD_CODING(.anchors = PLUCK_QUANTIZATION(2, 3))'
  mistake incompatible 'PLUCK_SSD_CODING(.anchors.scale = 2)' "$right"
  mistake incompatible 'PLUCK_SSD_CODING(.anchors = {2, 3})' "$right"
fi

compile "$corrections" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror || status=1
exit $status
