# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench scale [TARGET [FILTER...]]
# Measures time, scratch and stack at a usual size and at ten times that size, and checks the results.
# Without arguments it runs on cortex-m55, and replaces tests/bench/recorded/scale.tsv.

build "${1-cortex-m55}" pluck_scale
if [ $# -gt 0 ]; then
  run_on "$1" pluck_scale "${@:2}"
else
  rows=build/cortex-m55/scale.tsv
  run_on cortex-m55 pluck_scale | tee "$rows"
  { echo "# $(arm-none-eabi-gcc --version | head -n 1)" && cat "$rows"; } >tests/bench/recorded/scale.tsv
fi
