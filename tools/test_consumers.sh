# shellcheck shell=bash
# Usage: ./dev test consumers [WAY...]
# Builds and runs a project outside the checkout, in C++ and C, by each way of getting pluck.
# The ways are: installed, sources, makefile, conan.

ways=("$@")
[ $# -gt 0 ] || ways=(installed sources makefile conan)
need_for_targets host cortex-m4
need git:git make:make pkg-config:pkg-config

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1
launcher=$(command -v ccache || true)

# The working tree as a repository of its own, which is what a user would fetch.
mkdir "$work/pluck"
git ls-files -z --cached --others --exclude-standard |
  tar --null --ignore-failed-read -cf - -T - | tar -xf - -C "$work/pluck"
git -C "$work/pluck" init --quiet --initial-branch main
git -C "$work/pluck" add --all
git -C "$work/pluck" -c user.name=test -c user.email=test@example.com commit --quiet -m Copy
cp -r tests/consumers/app "$work/app"
board=$work/pluck/toolchains/board

# with_cmake TARGET WAY FROM [CMAKE_ARGUMENT...]
with_cmake() {
  local folder toolchain=()
  folder=$(mktemp -d "$work/build.XXXX")
  [ "$1" = host ] || toolchain=(--toolchain "$work/pluck/toolchains/$1.cmake")
  quietly cmake -G Ninja -S "$work/app" -B "$folder" "${toolchain[@]}" -DWAY="$2" -DFROM="$3" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" "${@:4}"
  quietly cmake --build "$folder"
  quietly ctest --test-dir "$folder" --output-on-failure --no-tests=error
}

# with_make TARGET FLAGS [MAKE_ARGUMENT...]
with_make() {
  local folder program flags=$2 tools=(CXX="$launcher g++") emulator=()
  folder=$(mktemp -d "$work/build.XXXX")
  if [ "$1" = cortex-m4 ]; then
    flags+=" -mcpu=cortex-m4 -mthumb -mfloat-abi=hard"
    tools=(CC=arm-none-eabi-gcc CXX="$launcher arm-none-eabi-g++" AR=arm-none-eabi-ar
      LDFLAGS="--specs=nano.specs --specs=rdimon.specs -nostartfiles -Wl,--gc-sections \
        -L $board -T mps2-an386.ld -x c $board/startup.c -x none")
    emulator=("$board/run-qemu" mps2-an386)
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

# A debug build for Thumb-1 leaves inline assembly the fewest registers.
with_few_registers() {
  local file
  for file in masking/loops/hits layout/loops/copy_bytes indexing/loops/indexed_move; do
    quietly arm-none-eabi-g++ -std=c++17 -mcpu=cortex-m0 -mthumb -Og -fno-omit-frame-pointer \
      -I. -Iplatform/include -Iruntime/include -Ikernels/include \
      -c "kernels/$file.cpp" -o "$work/few_registers.o"
  done
}

from_conan() {
  use_python conan 'conan>=2,<3'
  export CONAN_HOME=$work/conan
  local settings=(--no-remote -s build_type=Debug -s compiler.cppstd=17 -o 'pluck/*:max_rank=6')
  quietly conan profile detect
  quietly conan create "$work/pluck" "${settings[@]}"
  quietly conan install --requires 'pluck/[*]' "${settings[@]}" -g CMakeDeps \
    --output-folder "$work/conan-files"
  with_cmake host find_package "$work/conan-files" -DCMAKE_BUILD_TYPE=Debug
}

for way in "${ways[@]}"; do
  for target in host cortex-m4; do
    case $way in
      installed)
        step "find_package on $target" from_install "$target"
        step "a moved CPack archive on $target" from_moved_archive "$target"
        step "pkg-config on $target" from_pkg_config "$target"
        ;;
      sources)
        # Both use one copy of the sources, so that ccache compiles them once.
        step "FetchContent on $target" with_cmake "$target" FetchContent "file://$work/pluck" \
          -DCMAKE_BUILD_TYPE=Debug -DFETCHCONTENT_BASE_DIR="$work/fetched-$target"
        step "add_subdirectory on $target" with_cmake "$target" add_subdirectory \
          "$work/fetched-$target/pluck-src" -DCMAKE_BUILD_TYPE=Debug
        ;;
      makefile)
        step "Makefile, -O0 as C++20 on $target" with_make "$target" -O0 PLUCK=../pluck STANDARD=c++20
        step "Makefile, -Os on $target" with_make "$target" -Os PLUCK=../pluck
        step "Makefile, -O3 -ffast-math on $target" with_make "$target" "-O3 -ffast-math" PLUCK=../pluck
        [ "$target" = host ] || step "Assembly with a frame pointer on cortex-m0" with_few_registers
        ;;
      conan) [ "$target" != host ] || step Conan from_conan ;;
      *) usage ;;
    esac
  done
done
finish_steps
