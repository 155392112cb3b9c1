# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev demo [NAME] [TARGET]
# Builds and runs examples/NAME, by default camera on cortex-m55 under QEMU.
# That one draws what it finds in build/camera-demo.png.

[ $# -le 2 ] || usage
name=camera target=cortex-m55
for argument in "$@"; do
  if [ -d "examples/$argument" ]; then
    name=$argument
  elif [[ " $(all_presets | xargs) " == *" $argument "* ]]; then
    target=$argument
  else
    die "'$argument' is neither a target nor an example: $(cd examples && echo */ | tr -d /)"
  fi
done
build "$target" "example_$name"
say "Running examples/$name on $target"
if [ "$name" = camera ]; then
  run_on "$target" example_camera build/camera-demo.png
else
  run_on "$target" "example_$name"
fi
