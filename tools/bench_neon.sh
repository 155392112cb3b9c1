# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench neon [FILTER...]
# Counts each workload's AArch64 instructions under QEMU, with NEON and on the scalar path.

build aarch64 pluck_count
quietly cmake --preset aarch64 -B build/aarch64-scalar -DPLUCK_FORCE_SCALAR=ON
compile build/aarch64-scalar pluck_count

plugin=$root/build/aarch64/count_plugin.so
build_plugin qemu-aarch64 tests/count/plugin.c "$plugin"

for folder in build/aarch64 build/aarch64-scalar; do
  say "Counting in $folder"
  qemu-aarch64 -plugin "$plugin" "$folder/pluck_count" "$@" >"$folder/counts.tsv"
done
[ -s build/aarch64/counts.tsv ] || die "no workload matches"

printf 'workload\tneon\tscalar\tratio\n' >&2
paste build/aarch64/counts.tsv build/aarch64-scalar/counts.tsv | awk -F '\t' '
  { neon = $2 - $3; scalar = $5 - $6; logs += log(scalar / neon)
    printf "%s\t%d\t%d\t%.2f\n", $1, neon, scalar, scalar / neon; fflush() }
  END { printf "Geometric mean of %d ratios: %.2f\n", NR, exp(logs / NR) > "/dev/stderr" }'
