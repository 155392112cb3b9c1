# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test consumers [--quick] [WAY...]
# Builds and runs a project outside the checkout, in C++ and C, by each way of getting pluck.
# The ways are: installed, sources, makefile, conan, toolchains, and tutorial, which follows
# docs/tutorial.md. --quick compiles the library at most once for each, with few dtypes, and not for
# several targets and flags.

quick=false
if [ "${1-}" = --quick ]; then
  quick=true
  shift
fi
ways=("$@")
[ $# -gt 0 ] || ways=(installed sources makefile conan toolchains tutorial)
need_for_targets host cortex-m4 cortex-m55-clang
need git:git make:make pkg-config:pkg-config python3:python3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1
launcher=$(command -v ccache || true)
watch_alignment cortex-m55 "$work"

# The working tree as a repository of its own, which is what a user would fetch.
mkdir "$work/pluck"
git ls-files -z --cached --others --exclude-standard |
  tar --null --ignore-failed-read -cf - -T - | tar -xf - -C "$work/pluck"
git -C "$work/pluck" init --quiet --initial-branch main
git -C "$work/pluck" add --all
git -C "$work/pluck" -c user.name=test -c user.email=test@example.com commit --quiet -m Copy
cp -r tests/consumers/app "$work/app"
board=$work/pluck/toolchains/board

few_dtypes=()
dtype_macros=
if $quick; then
  few_dtypes=("-DPLUCK_DATA_DTYPES=i8,f32" -DPLUCK_INDEX_DTYPES=i32 -DPLUCK_PRECOMPILE_HEADERS=ON)
  dtype_macros="-DPLUCK_DATA_DTYPES=0x802 -DPLUCK_INDEX_DTYPES=0x20"  # The same, as masks.
fi

# build_and_test PROJECT TARGET [CMAKE_ARGUMENT...]
build_and_test() {
  local folder toolchain=()
  folder=$(mktemp -d "$work/build.XXXX")
  [ "$2" = host ] || toolchain=(--toolchain "$work/pluck/toolchains/$2.cmake")
  quietly cmake -G Ninja -S "$1" -B "$folder" "${toolchain[@]}" "${@:3}"
  quietly cmake --build "$folder"
  quietly ctest --test-dir "$folder" --output-on-failure --no-tests=error --timeout 60
}

# with_cmake TARGET WAY FROM [CMAKE_ARGUMENT...]
with_cmake() {
  build_and_test "$work/app" "$1" -DWAY="$2" -DFROM="$3" -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" \
    "${@:4}"
}

# with_make TARGET FLAGS [MAKE_ARGUMENT...]
with_make() {
  local folder program machine flags=$2 tools=(CXX="$launcher g++") emulator=()
  folder=$(mktemp -d "$work/build.XXXX")
  case $1 in
    cortex-m0) machine=microbit flags+=" -mcpu=cortex-m0 -mthumb" ;;
    cortex-m4) machine=mps2-an386 flags+=" -mcpu=cortex-m4 -mthumb -mfloat-abi=hard" ;;
  esac
  if [ "$1" != host ]; then
    tools=(CC=arm-none-eabi-gcc CXX="$launcher arm-none-eabi-g++" AR=arm-none-eabi-gcc-ar
      LDFLAGS="--specs=nano.specs --specs=rdimon.specs -nostartfiles -Wl,--gc-sections \
        -L $board -T $machine.ld -x c $board/startup.c -x none")
    emulator=("$board/run-qemu" "$machine")
  fi
  cp "$work"/app/* "$folder"
  quietly make -C "$folder" -j "$CMAKE_BUILD_PARALLEL_LEVEL" "${tools[@]}" FLAGS="$flags" "${@:3}"
  for program in from_cpp from_c; do
    quietly "${emulator[@]}" "$folder/$program"
  done
}

from_install() {
  configure "$1"
  compile "build/$1" pluck_libraries
  quietly cmake --install "build/$1" --prefix "$work/installed-$1"
  with_cmake "$1" find_package "$work/installed-$1"
}

from_moved_archive() {
  quietly cpack --config "build/$1/CPackConfig.cmake" -B "$work/archive-$1"
  mkdir "$work/moved-$1"
  tar -xf "$work/archive-$1"/pluck-*.tar.gz -C "$work/moved-$1" --strip-components 1
  rm -r "$work/archive-$1" "$work/installed-$1"
  with_cmake "$1" find_package "$work/moved-$1"
}

from_pkg_config() {
  PKG_CONFIG_PATH=$(dirname "$(find "$work/moved-$1" -name pluck.pc)") with_make "$1" -O2
}

from_conan() {
  use_python conan 'conan>=2.4,<3'
  export CONAN_HOME=$work/conan
  local option settings=(--no-remote -s build_type=Debug -s compiler.cppstd=17
    -c "tools.cmake.cmaketoolchain:extra_variables={'PLUCK_PRECOMPILE_HEADERS': 'ON'}")
  for option in max_rank=6 memory_profile=small no_messages=True optimize_debug=False; do
    settings+=(-o "pluck/*:$option")
  done
  quietly conan profile detect
  quietly conan create "$work/pluck" "${settings[@]}"
  quietly conan install --requires 'pluck/[*]' "${settings[@]}" -g CMakeDeps \
    --output-folder "$work/conan-files"
  quietly grep -r PLUCK_MEMORY_PROFILE=PLUCK_MEMORY_SMALL "$work/conan-files"
  with_cmake host find_package "$work/conan-files" -DCMAKE_BUILD_TYPE=Debug
}

try_installed() {
  local target
  for target in host cortex-m4; do
    step "find_package on $target" from_install "$target"
    step "a moved CPack archive on $target" from_moved_archive "$target"
    step "pkg-config on $target" from_pkg_config "$target"
  done
}

advises_c_only_project() {
  mkdir "$work/c-only"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(app LANGUAGES C)' \
    'add_subdirectory(../pluck pluck)' >"$work/c-only/CMakeLists.txt"
  cmake -G Ninja -S "$work/c-only" -B "$work/c-only/build" 2>&1 | tr -s ' \n' ' ' >"$work/advice"
  quietly grep -F 'project(app LANGUAGES C CXX)' "$work/advice"
}

try_sources() {
  local debug=(-DCMAKE_BUILD_TYPE=Debug "${few_dtypes[@]}")
  step "advice to a project without C++" advises_c_only_project
  step "FetchContent, unoptimised, on host" with_cmake host FetchContent "file://$work/pluck" \
    "${debug[@]}" -DPLUCK_OPTIMIZE_DEBUG=OFF
  step "add_subdirectory, and a Debug build's stack, on cortex-m55" \
    with_cmake cortex-m55 add_subdirectory "$work/pluck" "${debug[@]}" -DCHECK_STACK=ON
  if $quick; then return; fi
  step "add_subdirectory on host" with_cmake host add_subdirectory "$work/pluck"
  step "FetchContent, unoptimised, on cortex-m4" with_cmake cortex-m4 FetchContent \
    "file://$work/pluck" "${debug[@]}" -DPLUCK_OPTIMIZE_DEBUG=OFF
  step "add_subdirectory on cortex-m55-nofp" with_cmake cortex-m55-nofp add_subdirectory "$work/pluck"
}

# from_makefile TARGET FLAGS [MAKE_ARGUMENT...]
from_makefile() {
  step "Makefile on $1, ${*:2}" with_make "$1" "$2 $dtype_macros" PLUCK=../pluck "${@:3}"
}

try_makefile() {
  local target
  from_makefile cortex-m4 "-O3 -ffast-math -flto" STANDARD=c++20
  if $quick; then return; fi
  for target in host cortex-m4; do
    from_makefile "$target" -O0 STANDARD=c++20
    from_makefile "$target" -Os
    from_makefile "$target" "-O3 -ffast-math"
  done
  # This leaves inline assembly the fewest registers.
  from_makefile cortex-m0 "-Og -fno-omit-frame-pointer"
}

try_conan() { step Conan from_conan; }

try_toolchains() {
  local file target project=$work/pluck/tests/consumers/board
  for file in toolchains/cortex-m*.cmake; do
    target=$(basename "$file" .cmake)
    step "LTO on $target" build_and_test "$project" "$target" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  done
  if ! $quick; then
    need_for_targets rv32
    step "LTO on rv32" build_and_test "$project" rv32 -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  fi
}

# With --quick, the reader's copy of pluck is a stand-in over the library of the preset.
follow_tutorial() {
  local copy=$work/detector/pluck
  mkdir "$work/detector"
  if $quick; then
    build cortex-m55 pluck_libraries
    quietly cmake --install build/cortex-m55 --prefix "$copy"
    cp -r toolchains "$copy"
    cat >"$copy/CMakeLists.txt" <<'END'
find_package(pluck REQUIRED PATHS "${CMAKE_CURRENT_SOURCE_DIR}" NO_DEFAULT_PATH)
set_target_properties(pluck::pluck PROPERTIES IMPORTED_GLOBAL TRUE)
END
  else
    git clone --quiet "$work/pluck" "$copy"
  fi
  python3 tests/docs/follow_tutorial.py docs/tutorial.md "$work/detector"
}

try_tutorial() { step "docs/tutorial.md" follow_tutorial; }

for way in "${ways[@]}"; do
  declare -F "try_$way" >/dev/null || usage
  "try_$way"
done
finish_steps
