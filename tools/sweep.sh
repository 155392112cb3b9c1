# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev sweep [--seed N] [--profile|--annotate] TARGET [FILTER...]
# Counts seeded calls of every kernel on a microcontroller, each beside a plain loop for that call.
# --profile lists where pluck's instructions go, and --annotate also shows them.

seed=1 options=()
while [[ ${1-} == --* ]]; do
  case $1 in
    --seed)
      [[ ${2-} =~ ^[1-9][0-9]{0,7}$ ]] || die "--seed takes a number from 1 to 99999999"
      seed=$2
      shift
      ;;
    --profile | --annotate) options+=("$1") ;;
    *) usage ;;
  esac
  shift
done
case ${1-} in
  cortex-*) tools=arm-none-eabi qemu=qemu-system-arm ;;
  rv32*) tools=riscv64-unknown-elf qemu=qemu-system-riscv32 ;;
  *) usage ;;
esac
folder=$root/build/$1

need python3:python3
configure "$1" -DPLUCK_SWEEP_SEED="$seed"
compile "$folder" pluck_sweep
watch_alignment "$1"
build_plugin "$qemu" tests/count/blocks.c "$folder/blocks.so"
marks=$("$tools-nm" "$folder/pluck_sweep" |
  sed -n 's/^\(.*\) T board_timer_\(start\|stop\)$/,\2=\1/p' | tr -d '\n')
PLUCK_QEMU_PLUGIN=$folder/blocks.so$marks,out=$folder/sweep_blocks.txt \
  run_on "$1" pluck_sweep "${@:2}" >"$folder/sweep_counts.tsv"
[ -s "$folder/sweep_counts.tsv" ] || die "no row matches"

python3 -B tests/bench/sweep/summarize.py "$folder" ${options[@]+"${options[@]}"}
