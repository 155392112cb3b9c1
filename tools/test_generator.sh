# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test generator
# Tests the generator of the bindings, on kernels made for the purpose.

need_for_targets host
configure host
compile build/host pluck
use_generator
PLUCK_LIBRARY=$root/build/host/libpluck.a python -B tests/generator/test_generator.py
