# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev generate [--check]
# Writes the C interface, the by-name registry and some of the manual's tables from the kernels' public C++ headers.
# --check writes nothing, and fails if what is committed is out of date.

case $* in "" | --check) ;; *) usage ;; esac
use_generator
python -B tools/lib/bindings/generate.py "$@"
