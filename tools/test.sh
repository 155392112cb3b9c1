# shellcheck shell=bash
# Usage: ./dev test [TARGET...|all|variants]
# Runs the tests: by default on host, aarch64 and cortex-m55.
# `all` is the twelve main targets. `variants` is their size-first builds and the other presets.

main_targets=(host host-scalar host-sanitize aarch64 armhf i686 x86_64
  cortex-m0 cortex-m4 cortex-m33 cortex-m55 cortex-m55-clang)

[ $# -gt 0 ] || set -- host aarch64 cortex-m55
targets=()
for argument in "$@"; do
  case $argument in
    all) targets+=("${main_targets[@]}") ;;
    variants)
      for preset in $(all_presets); do
        [[ " ${main_targets[*]} " == *" $preset "* ]] || targets+=("$preset")
      done
      ;;
    *) targets+=("$argument") ;;
  esac
done
check_targets "${targets[@]}"
need_for_targets "${targets[@]}"

conformance=$root/../shared/conformance
[ -d "$conformance" ] || conformance=

test_target() {
  configure "$1" -DPLUCK_CONFORMANCE_DIR="$conformance"
  compile "build/$1"
  say "Testing $1"
  ctest --preset "$1" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" 2>&1 |
    awk '!/^( +Start +[0-9]+:|Test project|Total Test time|$)/ { print; fflush() }'
  # ctest counts programs; these lines count what they ran.
  awk '/^[0-9]+\/[0-9]+ Test: / { name = $3 }
       /^All tests passed|^[0-9]+ passed, / { print "    " name " ran: " $0 }' \
    "build/$1/Testing/Temporary/LastTest.log"
}

for target in "${targets[@]}"; do
  step "$target" test_target "$target"
done
finish_steps
