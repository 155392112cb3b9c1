# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev cases TARGET [--skip-unknown] FILE...
# Runs case files through the registry on a target.

[ $# -ge 2 ] || usage
build "$1" pluck_cases
watch_alignment "$1"
cd "$caller_dir" || exit
run_on "$1" pluck_cases "${@:2}"
