# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test packages [--long] [PART...]
# Builds and runs a firmware from each package, outside the checkout, size first with few dtypes.
# The parts are: drop_in, platformio, arduino, cmsis, and names, which looks for clashes on other
# targets. --long adds whole: the flash and results of the drop-in with its default settings.

parts=(drop_in platformio arduino cmsis names)
if [ "${1-}" = --long ]; then
  parts+=(whole)
  shift
fi
[ $# -eq 0 ] || parts=("$@")
need_for_targets cortex-m4

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quietly ./dev package "$work/packages"
watch_alignment cortex-m55 "$work"
cp -r tests/packages "$work/test"
cp -r toolchains/board "$work/board"
version=$(sed -n 's/^#define PLUCK_VERSION_[A-Z]* //p' platform/include/pluck/config.h | paste -sd.)
sketch_output=$'yes: 63%\ndown: 23%\nno: 9%'
cortex_m4=(-mcpu=cortex-m4 -mthumb -mfloat-abi=hard)
cortex_m55=(-mcpu=cortex-m55 -mthumb -mfloat-abi=hard)
sections=(-ffunction-sections -fdata-sections)

# unpack ARCHIVE FOLDER
unpack() { python3 -m zipfile --extract "$work/packages/$1" "$2"; }

# edit_settings FILE: what a user does to pluck_config.h in an editor.
edit_settings() {
  sed -i -E 's/(define PLUCK_MAX_RANK) .*/\1 5/; s/(define PLUCK_PREFER_SIZE) .*/\1 1/
    s/(define PLUCK_DATA_DTYPES) .*/\1 PLUCK_BUILD_I8/
    s/(define PLUCK_INDEX_DTYPES) .*/\1 PLUCK_BUILD_I32/' "$1"
}

# expect_output BOARD IMAGE TEXT
expect_output() {
  timeout 60 "$work/board/run-qemu" "$1" "$2" >output
  diff <(printf '%s\npluck %s\n' "$3" "$version") output
}

# build_and_run BOARD COMPILER_ARGUMENT...: tests/packages/firmware, with the library's source.
build_and_run() {
  local argument flags=()
  for argument in "${@:2}"; do [[ $argument != -* ]] || flags+=("$argument"); done
  arm-none-eabi-gcc "${flags[@]}" -c "$work/test/firmware/main.c" "$work/board/startup.c"
  arm-none-eabi-g++ -std=c++17 "${@:2}" "$work/test/firmware/check_package.cpp" main.o startup.o \
    --specs=rdimon.specs -nostartfiles -L "$work/board" -T "$1.ld" -o firmware.elf
  expect_output "$1" firmware.elf "picked 40 and 10"
}

try_drop_in() {
  unpack "pluck-$version-drop-in.zip" .
  edit_settings pluck/include/pluck_config.h
  build_and_run mps2-an386 "${cortex_m4[@]}" -Ipluck/include pluck/pluck.cpp
}

try_cmsis() {
  local arguments
  unpack "pluck.pluck.$version.pack" pack
  python3 -B "$work/test/use_pack.py" pack RTE >arguments
  mapfile -t arguments <arguments
  build_and_run mps3-an547 "${cortex_m55[@]}" -Os "${sections[@]}" -Wl,--gc-sections "${arguments[@]}"
}

try_arduino() {
  need arduino-builder:arduino-builder arduino-ctags:arduino-ctags
  local platform=hardware/test/qemu
  mkdir -p hardware/test build
  cp -r "$work/test/arduino" $platform
  mkdir $platform/cores
  cp -r "$work/test/core" $platform/cores/qemu
  cp -r "$work/board" $platform
  unpack "pluck-$version-arduino.zip" libraries
  edit_settings libraries/pluck/src/pluck_config.h
  cp -r libraries/pluck/examples/Classify .
  cp "$work/test/firmware/check_package.cpp" Classify
  quietly arduino-builder -compile -hardware /usr/share/arduino-builder -hardware "$PWD/hardware" \
    -tools "$PWD/hardware" -libraries "$PWD/libraries" -fqbn test:qemu:microbit \
    -build-path "$PWD/build" Classify/Classify.ino
  expect_output microbit build/firmware.elf "$sketch_output"
}

try_platformio() {
  use_python platformio 'platformio==6.2.*' 'scons==4.*'
  export PLATFORMIO_CORE_DIR=$PWD/core PLATFORMIO_SETTING_ENABLE_TELEMETRY=no \
    PLATFORMIO_DISABLE_UPGRADE_CHECK=true
  # PlatformIO would download its own SCons if it found none of the version that it wants.
  local scons=core/packages/tool-scons wanted
  wanted=$(python -c 'from platformio.dependencies import get_core_dependencies as versions
print(versions()["tool-scons"].lstrip("~"))')
  mkdir -p $scons project/src
  echo 'import SCons.Script; SCons.Script.main()' >$scons/scons.py
  printf '{"name": "tool-scons", "version": "%s"}' "$wanted" >$scons/package.json
  printf '{"type": "tool", "name": "tool-scons", "version": "%s", "spec": %s}' "$wanted" \
    '{"owner": "platformio", "name": "tool-scons"}' >$scons/.piopm

  cp -r "$work/test/platformio" platform
  cp -r "$work/test/core" "$work/board" platform
  # This checks the manifest, as publishing would.
  quietly pio pkg pack "$work/packages/pluck-$version-platformio.tar.gz" --output repacked.tar.gz
  cp "$work/packages/pluck-$version-platformio.tar.gz" pluck.tar.gz
  tar -xf pluck.tar.gz -C project/src --strip-components 2 examples/Classify/Classify.ino
  cp "$work/test/firmware/check_package.cpp" project/src
  cp "$work/test/platformio.ini" project
  quietly pio run --project-dir project --jobs "$CMAKE_BUILD_PARALLEL_LEVEL"
  expect_output mps2-an386 project/.pio/build/qemu/firmware.elf "$sketch_output"
}

# Names may clash only in the fast paths of one instruction set.
try_names() {
  need clang++:clang
  local check=(-std=c++17 -fsyntax-only -Wall -Wextra -Werror -Ipluck/include pluck/pluck.cpp)
  unpack "pluck-$version-drop-in.zip" .
  clang++ "${check[@]}"
  arm-none-eabi-g++ "${cortex_m4[@]}" "${check[@]}"
  arm-none-eabi-g++ "${cortex_m55[@]}" "${check[@]}"
}

try_whole() {
  local build=$root/build/cortex-m4 image=$PWD/cases.elf command
  unpack "pluck-$version-drop-in.zip" .
  arm-none-eabi-g++ -std=c++17 "${cortex_m4[@]}" -O2 "${sections[@]}" -Ipluck/include -c pluck/pluck.cpp
  arm-none-eabi-ar rcs drop_in.a pluck.o
  (cd "$root" && build cortex-m4 pluck_size_caller pluck_size_empty pluck_cases)
  python3 -B "$root/tests/packages/compare_flash.py" "$build" drop_in.a

  command=$(ninja -C "$build" -t commands pluck_cases | tail -n 1)
  command=${command// libpluck.a/ $PWD/drop_in.a}
  command=${command/ -o pluck_cases/ -o $image}
  [[ $command == *drop_in.a* && $command != *libpluck.a* ]] || die "cannot relink: $command"
  (cd "$build" && sh -c "$command")
  cd "$root/tests/kernels" || exit
  find . -name '*.cases' -exec "$work/board/run-qemu" mps2-an386 "$image" {} +
}

in_own_folder() {
  mkdir "$work/$1"
  cd "$work/$1" || exit
  "try_$1"
}

for part in "${parts[@]}"; do
  declare -F "try_$part" >/dev/null || usage
  step "$part" in_own_folder "$part"
done
finish_steps
