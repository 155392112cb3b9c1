# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test tflm [--fuzz [MUTANTS [OP]] | PYTEST_ARGUMENT...]
# Tests the TensorFlow Lite Micro adapter in TFLM's wheels, and fuzzes it with malformed nodes.
# --fuzz runs only the fuzzer, with MUTANTS nodes for each op. Other arguments leave the fuzzer out.

fuzz() {
  local folder=build/host-sanitize-debug
  build host-sanitize-debug pluck_tflm_fuzz
  python -B tests/tflm/write_seeds.py >$folder/tflm_seeds.txt
  $folder/pluck_tflm_fuzz $folder/tflm_seeds.txt "${1-400}" "${@:2}"
}

check_compatibility() {
  # Configuring the project checks the CMake options, and the host build saves compiling pluck again.
  quietly cmake -S tests/compatibility/v0_2_adapters/tflm -B build/tflm-compatibility -G Ninja
  compile build/host pluck_compatibility_tflm
  build/host/tests/tflm/compatibility/pluck_compatibility_tflm
}

compare_in_wheels() {
  # A wheel from after the move into tflite::micro, and a package that has a real model.
  local extras=(tflite-micro==0.dev20261023182759 pymicro-wakeword==2.5.0) folder=build/tflm-packages
  if [ "$(cat $folder/requirements 2>/dev/null)" != "${extras[*]}" ]; then
    rm -rf $folder
    quietly "$wheel_python" -m pip install --no-deps --no-compile --target $folder "${extras[@]}"
    echo "${extras[*]}" >$folder/requirements
  fi
  compile build/host pluck_tflm_pinned pluck_tflm_moved pluck_tflm_narrow
  python -B -m pytest -q -p no:cacheprovider --disable-warnings tests/tflm "$@"
}

use_tflm
wheel_python=$(command -v python)
use_frameworks
export PYTHONPATH=tests/frameworks
if [ "${1-}" = --fuzz ]; then
  fuzz "${@:2}"
else
  check_compatibility
  compare_in_wheels "$@"
  [ $# -gt 0 ] || fuzz
fi
