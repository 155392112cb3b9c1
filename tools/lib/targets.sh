# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Builds and runs the CMake presets.

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

all_presets() { sed -n 's/.*"configurePreset": "\([^"]*\)".*/\1/p' CMakePresets.json | awk '!seen[$0]++'; }

check_targets() {
  local target presets
  presets=" $(all_presets | xargs) "
  for target in "$@"; do
    [[ $presets == *" $target "* ]] || die "there is no target '$target'. Choose from:$presets"
  done
}

# configure TARGET [CMAKE_ARGUMENT...]: installs the preset's tools and prepares build/TARGET.
configure() {
  check_targets "$1"
  need_for_targets "$1"
  quietly cmake --preset "$@"
}

# compile FOLDER [CMAKE_TARGET...]: builds in a configured folder, with progress.
compile() {
  local command=(cmake --build "$1")
  say "Building ${2:+${*:2} in }${1#"$root"/}"
  [ $# -eq 1 ] || command+=(--target "${@:2}")
  if [ -t 2 ]; then
    "${command[@]}" >&2
  else
    # A log gets every twentieth step, and all diagnostics.
    "${command[@]}" 2>&1 |
      awk '!/^(\[[0-9]+\/[0-9]+\]|ninja: no work)/ || ++steps % 20 == 0 { print; fflush() }' >&2
  fi
}

# build TARGET [CMAKE_TARGET...]: configures and builds a preset.
build() {
  configure "$1"
  compile "build/$1" "${@:2}"
}

# run_on TARGET PROGRAM [ARGUMENT...]: runs a program of build/TARGET, or one given by its absolute
# path, under the target's emulator if it has one.
run_on() {
  local folder=$root/build/$1 program=$2 emulator
  [[ $program == /* ]] || program=$folder/$program
  IFS=';' read -ra emulator <<<"$(sed -n 's/^CMAKE_CROSSCOMPILING_EMULATOR:[A-Z]*=//p' \
    "$folder/CMakeCache.txt")"
  ${emulator[@]+"${emulator[@]}"} "$program" "${@:3}"
}

# build_plugin EMULATOR SOURCE LIBRARY: compiles a plugin for that QEMU program.
build_plugin() {
  need cc:gcc libc6-dev
  # QEMU 9 raised the oldest version of its plugin interface that it loads.
  local version
  version=$("$1" --version | sed -n '1s/.*version \([0-9]*\).*/\1/p')
  cc -O2 -shared -fPIC -DPLUGIN_VERSION=$((version < 9 ? 1 : 2)) "$2" -o "$3"
}

has_helium() { [[ $1 == cortex-m[58]5* ]]; }

# watch_alignment TARGET [FOLDER]: with Helium and on rv32, has QEMU stop at a misaligned access
# from now on, as silicon would. The plugin is built in FOLDER, by default the target's.
watch_alignment() {
  local plugin=(qemu-system-arm tests/count/alignment.c)
  if [ "$1" = rv32 ]; then
    plugin=(qemu-system-riscv32 tests/count/alignment_riscv.c)
  elif ! has_helium "$1"; then
    return 0
  fi
  export PLUCK_ALIGNMENT_PLUGIN=${2-$root/build/$1}/alignment.so
  build_plugin "${plugin[@]}" "$PLUCK_ALIGNMENT_PLUGIN"
}
