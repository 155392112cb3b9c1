# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Sets up the ExecuTorch wheel, and builds integrations/executorch/test against it.

# use_executorch VERSION [REQUIREMENT...]: puts first on PATH a Python that has that wheel, PyTorch
# and any further requirements. The wheel has a folder of its own, so the environment of
# `./dev test frameworks` serves unchanged if it has been made.
use_executorch() {
  local version=$1 shared=$root/build/python/frameworks torch='torch==2.13.*'
  shift
  executorch_wheels=$root/build/python/executorch-wheels
  [ "$version" = 1.5 ] || executorch_wheels+=-$version
  grep -qsF "$torch" "$shared/requirements" || shared=
  PLUCK_PYTHON_ENV=${PLUCK_PYTHON_ENV:-$shared} use_python "executorch${1:+-$1}" "$torch" numpy \
    pytest "$@"
  # What exporting and building need of the wheel's many requirements.
  local wanted=("executorch==$version.*" 'torchao==0.18.*' 'cmake>=3.28,<4' flatbuffers pyyaml
    ruamel.yaml tabulate)
  if [ "$(cat "$executorch_wheels/requirements" 2>/dev/null)" != "$(python -V) ${wanted[*]}" ]; then
    say "Installing into ${executorch_wheels#"$root"/}: ${wanted[*]}"
    rm -rf "$executorch_wheels"
    quietly python -m pip install --no-deps --no-compile --target "$executorch_wheels" "${wanted[@]}"
    echo "$(python -V) ${wanted[*]}" >"$executorch_wheels/requirements"
  fi
  export PYTHONPATH=$executorch_wheels PATH=$executorch_wheels/cmake/data/bin:$PATH
}

# configure_executorch NAME [CMAKE_OPTION...]: configures build/NAME against that wheel, and names
# the folder in $PLUCK_EXECUTORCH_BUILD.
configure_executorch() {
  export PLUCK_EXECUTORCH_BUILD=$root/build/$1
  shift
  need g++:g++ ninja:ninja-build
  # Or else ccache would keep nothing that uses a precompiled header.
  export CCACHE_SLOPPINESS=pch_defines,time_macros
  # The versions share a folder, so that pluck itself is compiled once.
  grep -qsF "=$executorch_wheels/executorch" "$PLUCK_EXECUTORCH_BUILD/CMakeCache.txt" ||
    set -- --fresh "$@"
  quietly cmake -S integrations/executorch/test -B "$PLUCK_EXECUTORCH_BUILD" -G Ninja \
    -DCMAKE_PREFIX_PATH="$executorch_wheels/executorch" -DPython_EXECUTABLE="$(command -v python)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" "$@"
}
