# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev coverage arm [TARGET[:SUITE,...]...]
# Lists the lines of the library that x86 builds do not compile and the tests never run on Arm.
# The targets are GCC presets, by default aarch64, cortex-m55, cortex-m4 and cortex-m0. The default
# suite is `cases`. build/coverage-TARGET/missed.txt lists the misses among all the library's lines.

[ $# -gt 0 ] || set -- aarch64 cortex-m55 cortex-m4 cortex-m0
check_targets "${@%%:*}"
for run in "$@"; do
  [[ $run =~ ^(aarch64|armhf|cortex-) && $run != *-clang* ]] || die "$run is no GCC preset for Arm"
done
need llvm-dwarfdump:llvm llvm-symbolizer:llvm python3:python3
# Its preprocessor tells which lines x86 builds compile.
need_for_targets x86_64

# record TARGET SUITE,...: runs the suites, and leaves the code that ran in the folder blocks/.
record() {
  local folder=$root/build/coverage-$1 suite programs=() emulator=qemu-system-arm
  for suite in ${2//,/ }; do programs+=("suite_$suite"); done
  configure "$1" -B "$folder" -DPLUCK_LINE_COVERAGE=ON
  compile "$folder" "${programs[@]}"
  case $1 in
    aarch64*) emulator=qemu-aarch64 ;;
    armhf* | cortex-r*) emulator=qemu-arm ;;
  esac
  build_plugin $emulator tests/count/executed.c "$folder/executed.so"
  rm -rf "$folder/blocks"
  mkdir "$folder/blocks"
  say "Running $2 on $1"
  # QEMU's user mode reads the first variable, and toolchains/board/run-qemu the second.
  local plugin=$folder/executed.so,out=$folder/blocks
  QEMU_PLUGIN=$plugin PLUCK_QEMU_PLUGIN=$plugin quietly ctest --test-dir "$folder" \
    --output-on-failure --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --label-regex "^(${2//,/|})\$"
}

folders=()
for run in "$@"; do
  [[ $run == *:* ]] || run+=:cases
  record "${run%%:*}" "${run#*:}"
  folders+=("build/coverage-${run%%:*}")
done
python3 -B tests/coverage/report.py "${folders[@]}"
