# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Installs what a command needs.

# need [PROGRAM_OR_PATH:]PACKAGE...: installs the Debian packages that are missing. A package with a
# program or path is present if that is. Elsewhere than Debian, this only lists them.
need() {
  local entry missing=() unknown=()
  for entry in "$@"; do
    if [[ $entry == *:* ]]; then
      # Only an absolute path names a file: the folder cmake/ here is not the program.
      command -v "${entry%:*}" >/dev/null || [[ $entry == /* && -e ${entry%:*} ]] ||
        missing+=("${entry#*:}")
    elif ! command -v dpkg-query >/dev/null; then
      unknown+=("$entry")
    elif [[ $(dpkg-query -W -f '${Status}' "$entry" 2>/dev/null) != *" installed"* ]]; then
      missing+=("$entry")
    fi
  done
  [ ${#unknown[@]} -eq 0 ] || say "Assuming the equivalents of Debian's: ${unknown[*]}"
  [ ${#missing[@]} -gt 0 ] || return 0
  read -ra missing <<<"$(printf '%s\n' "${missing[@]}" | sort -u | xargs)"

  command -v apt-get >/dev/null || die "install the equivalents of Debian's: ${missing[*]}"
  # Commands that run side by side take turns, at apt and at the terminal.
  mkdir -p "$root/build"
  (
    flock 9
    install_packages "${missing[@]}"
  ) 9>"$root/build/apt.lock"
}

install_packages() {
  local answer apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600)
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || die "as root, run: apt-get install $*"
    if [ -t 0 ]; then
      say "Use sudo to install the Debian packages $*? [y/N]"
      read -r answer || true
      [[ $answer == [yY]* ]] || die "nothing was installed. As root, run: apt-get install $*"
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "Installing Debian packages: $*"
  quietly "${apt[@]}" update || say "Going on with the package lists that are here"
  quietly "${apt[@]}" install -y --no-install-recommends "$@"
}

# need_for_targets TARGET...: installs the compilers and emulators of the given presets.
need_for_targets() {
  local target wanted=(cmake:cmake ninja:ninja-build catch2)
  for target in "$@"; do
    case $target in
      host*) wanted+=(g++:g++) ;;
      aarch64*) wanted+=(aarch64-linux-gnu-g++:g++-aarch64-linux-gnu qemu-aarch64:qemu-user) ;;
      armhf*) wanted+=(arm-linux-gnueabihf-g++:g++-arm-linux-gnueabihf qemu-arm:qemu-user) ;;
      i686*) wanted+=(i686-linux-gnu-g++:g++-i686-linux-gnu qemu-i386:qemu-user) ;;
      riscv64*) wanted+=(riscv64-linux-gnu-g++:g++-riscv64-linux-gnu qemu-riscv64:qemu-user) ;;
      rv32*)
        wanted+=(riscv64-unknown-elf-gcc:gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf
          libstdc++-arm-none-eabi-dev qemu-system-riscv32:qemu-system-misc)
        ;;
      x86_64*)
        wanted+=(qemu-x86_64:qemu-user)
        if [ "$(uname -m)" = x86_64 ]; then
          wanted+=(g++:g++)
        else
          wanted+=(x86_64-linux-gnu-g++:g++-x86-64-linux-gnu)
        fi
        ;;
      cortex-*)
        wanted+=(arm-none-eabi-g++:gcc-arm-none-eabi qemu-system-arm:qemu-system-arm)
        # Debian ships the C and C++ libraries apart; Arm's own toolchain includes them.
        if [[ $(arm-none-eabi-g++ -print-file-name=libstdc++.a 2>/dev/null) != /* ]]; then
          wanted+=(libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib
            libstdc++-arm-none-eabi-dev)
        fi
        ;;
    esac
    case $target in
      *-sanitize* | *-thread) wanted+=(clang++:clang libclang-rt-dev) ;;
      *-clang*) wanted+=(clang++:clang) ;;
      cortex-r*) wanted+=(qemu-arm:qemu-user) ;;
      mingw) wanted+=(x86_64-w64-mingw32-g++:g++-mingw-w64-x86-64-posix wine:wine wine:wine64) ;;
    esac
  done
  # shellcheck disable=SC2046  # no entry holds a space
  need $(printf '%s\n' "${wanted[@]}" | sort -u)
}

# use_python NAME REQUIREMENT...: puts first on PATH a Python that has the given pip requirements.
# That is the environment $PLUCK_PYTHON_ENV if it has them all, or else build/python/NAME. Where
# micromamba exists, torch and torchvision come from conda-forge, whose CPU builds are far smaller.
# A requirement python=X.Y asks for that version.
use_python() {
  local env=$root/build/python/$1
  shift
  if [ -n "${PLUCK_PYTHON_ENV-}" ] && "$PLUCK_PYTHON_ENV/bin/python" -c '
import importlib.metadata, re, sys
for requirement in sys.argv[1:]:
    importlib.metadata.version(re.split("[<>=~![]", requirement)[0])' "$@" 2>/dev/null; then
    env=$PLUCK_PYTHON_ENV
  elif [ "$(cat "$env/requirements" 2>/dev/null)" != "$*" ]; then
    say "Making the Python environment ${env#"$root"/}: $*"
    make_python_env "$env" "$@"
    echo "$*" >"$env/requirements"
  fi
  export PATH=$env/bin:$PATH
}

make_python_env() {
  local env=$1 requirement python='' conda=() pip=()
  shift
  for requirement in "$@"; do
    case $(command -v micromamba):$requirement in
      *:python=*) python=$requirement ;;
      ?*:torch | ?*:torch[\<\>=]*) conda+=("pytorch-cpu${requirement#torch}") ;;
      ?*:torchvision*) conda+=("$requirement") ;;
      *) pip+=("$requirement") ;;
    esac
  done
  rm -rf "$env"
  if command -v micromamba >/dev/null && [ -n "$python${conda[*]-}" ]; then
    quietly micromamba create -y -p "$env" -c conda-forge "${python:-python=3.12}" pip \
      ${conda[@]+"${conda[@]}"}
  elif [ -n "$python" ]; then
    command -v "${python/=/}" >/dev/null || die "install micromamba or ${python/=/}"
    quietly "${python/=/}" -m venv "$env"
  else
    python3 -c 'import ensurepip' 2>/dev/null || need python3-venv
    quietly python3 -m venv "$env"
  fi
  [ ${#pip[@]} -eq 0 ] || quietly "$env/bin/python" -m pip install --no-compile "${pip[@]}"
}
