# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev build TARGET [CMAKE_TARGET...]
# Builds a preset in build/TARGET: its tests, or the CMake targets named.

[ $# -ge 1 ] || usage
build "$@"
