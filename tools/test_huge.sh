# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test huge
# Runs the kernels on a tensor of more than 2^31 elements, on a 64-bit host.

build host pluck_unit_tests
run_on host pluck_unit_tests '[huge]'
