# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test errors [--stride N] [--on TARGET] [FUNCTION...]
# Measures each float function's greatest error over all f32 inputs, and fails beyond its bound.
# That takes minutes on the host; --stride tries every Nth input. pow gets a seeded sample.

stride=1 target=host
while [[ ${1-} == --* ]]; do
  case $1 in
    --stride) stride=${2-} ;;
    --on) target=${2-} ;;
    *) usage ;;
  esac
  shift 2 || usage
done
[[ $stride =~ ^[1-9][0-9]{0,8}$ ]] || die "--stride takes a number from 1 to 999999999"

build "$target" pluck_errors
run_on "$target" pluck_errors "$stride" "$@"
