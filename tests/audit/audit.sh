#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0
# Usage: audit.sh LIBRARY
# Fails if a bare-metal library has writable data or constructors, or needs any symbol but the mem*
# functions and the compiler's arithmetic helpers.
set -euo pipefail
library=$1 tools=${BINUTILS:-arm-none-eabi}

helpers='^(mem(cpy|move|set|cmp)|__aeabi_(mem|[dfhil]|u[il]|c[df]).*|__gnu_thumb1_case_.*'
helpers+='|__(clz|ctz|ffs|clrsb|popcount|parity|bswap)[sd]i2|__mulo[sd]i4'
helpers+='|__(u?(div|mod)|ashl|ashr|lshr)di3|__(add|sub|mul|div)[sd]f3|__(eq|ne|[lg][te]|unord)[sd]f2'
helpers+='|__fix(uns)?[sd]f[sd]i|__float(un)?[sd]i[sd]f|__extendsfdf2|__truncdfsf2)$'

symbols=$("$tools-nm" --portability --extern-only "$library")
sections=$("$tools-size" -A "$library")
faults=$(
  awk -v helpers="$helpers" '
    $2 == "U" || $2 == "w" { needed[$1] = 1; next }
    { defined[$1] = 1 }
    END { for (name in needed) if (!(name in defined) && name !~ helpers) print "needs " name }
  ' <<<"$symbols" | "$tools-c++filt"
  awk '
    / \(ex / { object = $1 }
    $2 > 0 && $1 ~ /^\.[st]?(data|bss)/ { print object " has writable data: " $1 }
    $2 > 0 && $1 ~ /^\.((pre)?init_array|fini_array|ctors|dtors)/ { print object " has " $1 }
  ' <<<"$sections"
)
if [ -n "$faults" ]; then
  echo "$faults"
  exit 1
fi
