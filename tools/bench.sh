# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench TARGET [FILTER...]
# Measures and checks the workloads: instructions on Cortex-M, microseconds elsewhere.

[ $# -ge 1 ] || usage
check_targets "$1"

cmsis_version=1.10.3
downloads=${XDG_CACHE_HOME:-$HOME/.cache}/pluck
cmsis=$downloads/cmsisdsp-$cmsis_version

# Arm's Python package carries the C sources.
fetch_cmsis() {
  use_python download pip
  say "Downloading CMSIS-DSP to compare with, into $cmsis"
  quietly python -m pip download --no-deps --no-binary cmsisdsp --dest "$downloads" \
    "cmsisdsp==$cmsis_version"
  tar -xzf "$cmsis.tar.gz" -C "$downloads"
}

if [[ $1 == cortex-* && ! -d $cmsis ]]; then
  step "CMSIS-DSP" fetch_cmsis
  [ -d "$cmsis" ] || say "Going on without the CMSIS-DSP column"
fi
[ -d "$cmsis" ] || cmsis=
configure "$1" -DPLUCK_CMSIS_DSP_DIR="$cmsis"
compile "build/$1" pluck_bench
run_on "$1" pluck_bench "${@:2}"
