# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev support [--check] [--explain] [TARGET...]
# Measures the table of dtypes and instruction sets in docs/support.md, or those targets' columns.
# --check writes nothing, and fails if the table is out of date.
# --explain prints each measured share, as a multiple of the least that earns a mark.

options=()
while [[ ${1-} == --check || ${1-} == --explain ]]; do
  options+=("$1")
  shift
done
measured=(host aarch64 cortex-m0 cortex-m4 cortex-m55)
[ $# -gt 0 ] || set -- "${measured[@]}"
for target in "$@"; do
  [[ " ${measured[*]} " == *" $target "* ]] || die "choose targets from: ${measured[*]}"
done
need python3:python3 cc:gcc libc6-dev qemu-x86_64:qemu-user

for target in "$@"; do
  build "$target" pluck_support_table
  python3 -B tests/support_table/table.py ${options[@]+"${options[@]}"} \
    "build/$target/support_table.txt"
done
