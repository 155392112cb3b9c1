# shellcheck shell=bash
# Usage: ./dev demo [NAME] [TARGET]
# Builds and runs examples/NAME, by default label_map on cortex-m55 under QEMU.

[ $# -le 2 ] || usage
name=label_map target=cortex-m55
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
run_on "$target" "example_$name"
