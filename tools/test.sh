# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test [TARGET[:SUITE,...]...|all|variants]
# Runs the tests: by default all of host's, and the quick suites on aarch64 and cortex-m55.
# `all` is the twelve main targets. `variants` is their size-first builds and the other presets.
# PLUCK_CONFORMANCE_DIRS names further folders of case files, with colons between them.

main_targets=(host host-scalar host-sanitize aarch64 armhf i686 x86_64
  cortex-m0 cortex-m4 cortex-m33 cortex-m55 cortex-m55-clang)

[ $# -gt 0 ] || set -- host aarch64:cases,fuzz,c cortex-m55:cases,fuzz,c,examples,audit
runs=()
for argument in "$@"; do
  case $argument in
    all) runs+=("${main_targets[@]}") ;;
    variants)
      for preset in $(all_presets); do
        [[ " ${main_targets[*]} " == *" $preset "* ]] || runs+=("$preset")
      done
      ;;
    *) runs+=("$argument") ;;
  esac
done
check_targets "${runs[@]%%:*}"

conformance=
IFS=: read -ra folders <<<"${PLUCK_CONFORMANCE_DIRS-}"
for folder in ${folders[@]+"${folders[@]}"}; do
  [[ $folder == /* ]] || folder=$caller_dir/$folder
  compgen -G "$folder/*.cases" >/dev/null || die "PLUCK_CONFORMANCE_DIRS: no case files in $folder"
  conformance+=${conformance:+;}$folder
done

# Shows that a misaligned access is stopped: by the plugin, or by a QEMU that faults on it.
prove_alignment_watched() {
  compile "build/$1" pluck_misaligned
  [[ $(run_on "$1" pluck_misaligned 2>&1) =~ "misaligned access"|"CFSR 0x01000000" ]] ||
    die "a misaligned access went unnoticed"
}

# test_target TARGET[:SUITE,...]
test_target() {
  local target=${1%%:*} suite known programs=() choice=()
  configure "$target" -DPLUCK_CONFORMANCE_DIR="$conformance"
  if [[ $1 == *:* ]]; then
    local suites=${1#*:}
    known=" $(ctest --test-dir "build/$target" --print-labels | grep '^  ' | xargs) "
    for suite in ${suites//,/ }; do
      [[ $known == *" $suite "* ]] || die "$target has no suite '$suite'. Choose from:$known"
      programs+=("suite_$suite")
    done
    choice=(--label-regex "^(${suites//,/|})\$")
  fi
  compile "build/$target" ${programs[@]+"${programs[@]}"}
  watch_alignment "$target"
  if has_helium "$target" || [ "$target" = rv32 ]; then prove_alignment_watched "$target"; fi
  say "Testing $target"
  ctest --preset "$target" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" ${choice[@]+"${choice[@]}"} 2>&1 |
    awk '!/^( +Start +[0-9]+:|Test project|Total Test time|Label Time|.* sec\*proc |$)/ { print; fflush() }'
  # ctest counts programs; these lines count what they ran.
  awk '/^[0-9]+\/[0-9]+ Test: / { name = $3 }
       /^All tests passed|^[0-9]+ passed, / { print "    " name " ran: " $0 }' \
    "build/$target/Testing/Temporary/LastTest.log"
}

# The host's targets build while the others' compilers are installed, or their emulators run.
native=() cross=()
for run in "${runs[@]}"; do
  if [[ $run == host* ]]; then native+=("$run"); else cross+=("$run"); fi
done

test_each() {
  local run
  for run in "$@"; do step "$run" labelled "${run%%:*}" test_target "$run"; done
}
native_targets() { test_each "${native[@]}"; }
cross_targets() {
  need_for_targets "${cross[@]%%:*}"
  test_each "${cross[@]}"
}

if [ ${#native[@]} -gt 0 ] && [ ${#cross[@]} -gt 0 ]; then
  # A question about sudo would be lost among the output.
  if [ -t 0 ]; then need_for_targets "${runs[@]%%:*}"; else need_for_targets "${native[@]%%:*}"; fi
  side_by_side native_targets cross_targets
else
  need_for_targets "${runs[@]%%:*}"
  for run in "${runs[@]}"; do step "$run" test_target "$run"; done
fi
finish_steps
