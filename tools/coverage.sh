# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev coverage [--gate LINES BRANCHES]
# Measures how much of runtime/ and kernels/ the host's tests run.
# --gate fails below these percentages. build/coverage/coverage.txt marks each line and branch.

least_lines=0 least_branches=0
if [ $# -gt 0 ]; then
  [[ $# -eq 3 && $1 == --gate && $2$3 =~ ^[0-9.]+$ ]] || usage
  least_lines=$2 least_branches=$3
fi

folder=build/coverage
need clang++:clang libclang-rt-dev llvm-cov:llvm llvm-profdata:llvm
flags="-fprofile-instr-generate -fcoverage-mapping -DPLUCK_MEASURES_COVERAGE -Wno-unused"
flags+=" -Wno-unused-parameter"
# ccache rewrites paths, which the coverage map keeps.
export CCACHE_DISABLE=1
rm -rf "$folder/profiles"
export LLVM_PROFILE_FILE=$root/$folder/profiles/%p.profraw

# run_tests FOLDER FLAGS [CMAKE_ARGUMENT...]
run_tests() {
  configure host-sanitize -B "$1" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS="$2" \
    -DCMAKE_CXX_FLAGS="$2" -DCMAKE_CXX_FLAGS_DEBUG= -DPLUCK_OPTIMIZE_DEBUG=OFF "${@:3}"
  compile "$1" "${programs[@]}"
  say "Running the tests of $1"
  quietly ctest --test-dir "$1" --output-on-failure --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" \
    --label-regex "$suites"
}

compatibility=(pluck_compatibility pluck_compatibility_0_2_{cpp,c})
programs=(all "${compatibility[@]}") suites=.
run_tests "$folder" "$flags"
for program in "${compatibility[@]}"; do quietly "$folder/$program"; done
# Again as a microcontroller would: without vectors, in order, and with little memory.
programs=(suite_cases suite_property) suites='^(cases|property)$'
run_tests "$folder-in-order" "$flags -U__SSE2__ -U__ARM_NEON -DPLUCK_SUPERSCALAR=0" \
  -DPLUCK_MEMORY_PROFILE=small -DPLUCK_EXPECTED_ISA=swar
llvm-profdata merge -sparse "$folder"/profiles/*.profraw -o "$folder/merged.profdata"

arguments=("$folder/pluck_cases" -instr-profile="$folder/merged.profdata")
for program in "$folder"/pluck_*_tests "${compatibility[@]/#/$folder/}" \
  "$folder"-in-order/pluck_property_tests; do
  arguments+=(-object "$program")
done
arguments+=("$root/runtime" "$root/kernels")
llvm-cov show -show-branches=count -show-instantiations=false "${arguments[@]}" \
  >"$folder/coverage.txt" 2>/dev/null

llvm-cov report "${arguments[@]}" 2>/dev/null |
  awk -v least_lines="$least_lines" -v least_branches="$least_branches" '
    NF == 13 && $8 ~ /^[0-9]+$/ && $9 + $12 > 0 && $1 != "TOTAL" {
      printf "%-50s misses %4d of %4d lines, %4d of %4d branches\n", $1, $9, $8, $12, $11
    }
    $1 == "TOTAL" { lines = 100 * (1 - $9 / $8); branches = 100 * (1 - $12 / $11) }
    END {
      printf "%.2f%% of lines, %.2f%% of branches\n", lines, branches
      exit lines == 0 || lines < least_lines || branches < least_branches
    }' || die "coverage is below $least_lines% of lines or $least_branches% of branches"
