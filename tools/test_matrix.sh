# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test matrix
# Runs every suite on every preset, and the long forms of CI's other steps. It takes hours.

for command in "test all variants" "test huge" "test consumers" "test frameworks" "test pipelines" \
  "test tflm" "test executorch" "test executorch --few-dtypes" "test executorch --wheel 1.6" \
  "test packages --long" figures "figures rv32" fuzz "coverage arm"; do
  # shellcheck disable=SC2086  # each word is an argument
  step "./dev $command" ./dev $command
done
finish_steps
