#!/usr/bin/env bash
# Usage: audit.sh LIBRARY
# Fails if a Cortex-M library has writable data or constructors, or needs any symbol but the mem*
# functions and the compiler's arithmetic helpers.
set -euo pipefail
library=$1

helpers='^(mem(cpy|move|set|cmp)|__aeabi_(mem|[dfhil]|u[il]|c[df]).*|__gnu_thumb1_case_.*'
helpers+='|__(clz|ctz|ffs|clrsb|popcount|parity|bswap)[sd]i2|__mulo[sd]i4)$'

symbols=$(arm-none-eabi-nm --portability --extern-only "$library")
sections=$(arm-none-eabi-size -A "$library")
faults=$(
  awk -v helpers="$helpers" '
    $2 == "U" || $2 == "w" { needed[$1] = 1; next }
    { defined[$1] = 1 }
    END { for (name in needed) if (!(name in defined) && name !~ helpers) print "needs " name }
  ' <<<"$symbols" | arm-none-eabi-c++filt
  awk '
    / \(ex / { object = $1 }
    $2 > 0 && $1 ~ /^\.t?(data|bss)/ { print object " has writable data: " $1 }
    $2 > 0 && $1 ~ /^\.((pre)?init_array|fini_array|ctors|dtors)/ { print object " has " $1 }
  ' <<<"$sections"
)
if [ -n "$faults" ]; then
  echo "$faults"
  exit 1
fi
