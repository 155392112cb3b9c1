# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev figures [--record] [TARGET...|size|sweep|rv32]
# Fails if an instruction count or a size is over its ceiling, or over 3% above its record.
# --record replaces the record; the ceilings still hold. rv32 is its sweep, and runs only if named.

options=()
if [ "${1-}" = --record ]; then
  options=(--record)
  shift
fi
[ $# -gt 0 ] || set -- cortex-m0 cortex-m4 cortex-m55 cortex-m55-clang size sweep
need python3:python3
mkdir -p build/figures

# Only the record needs the column of CMSIS-DSP, which is a download.
count_instructions() {
  if [ ${#options[@]} -gt 0 ]; then
    ./dev bench "$1"
  else
    build "$1" pluck_bench
    watch_alignment "$1"
    run_on "$1" pluck_bench
  fi
}

compare() {
  local compiler=arm-none-eabi-gcc rows=build/figures/$1.tsv
  case $1 in
    size) ./dev size >"$rows" ;;
    cortex-*) count_instructions "$1" >"$rows" ;;
    *) die "only counts on Cortex-M and sizes are repeatable, not '$1'" ;;
  esac
  [[ $1 != *-clang* ]] || compiler=clang
  python3 tests/bench/figures.py "${options[@]}" "$rows" "$("$compiler" --version | head -n 1)"
}

# The kernels are tuned on other seeds.
compare_sweep() {
  local compiler=arm-none-eabi-gcc rows=build/figures/sweep-$1.tsv
  [ "$1" != rv32 ] || compiler=riscv64-unknown-elf-gcc
  ./dev sweep --seed 2 "$1" >"$rows"
  python3 -B tests/bench/sweep/gate.py "${options[@]}" "$rows" \
    "$("$compiler" --version | head -n 1)"
}

for name in "$@"; do
  if [ "$name" = sweep ]; then
    for target in cortex-m4 cortex-m55 cortex-m55-small; do
      step "sweep of $target" compare_sweep "$target"
    done
  elif [ "$name" = rv32 ]; then
    step "sweep of $name" compare_sweep "$name"
  else
    step "figures of $name" compare "$name"
  fi
done
if [[ " $* " == *" cortex-m4 "* && " $* " == *" size "* ]]; then
  step "stack bounds against painted stacks" python3 tests/size/check_stack.py \
    build/figures/size.tsv build/figures/cortex-m4.tsv
fi
finish_steps
