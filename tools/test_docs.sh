# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test docs [FILE...]
# Compiles the C++ and C blocks of README.md, CONTRIBUTING.md and docs/.

need g++:g++ python3:python3
shopt -s nullglob
[ $# -gt 0 ] || set -- ./*.md docs/*.md
python3 tests/docs/compile_blocks.py "$@"
