# shellcheck shell=bash
# Sets up the ExecuTorch wheel, and builds integrations/executorch/test against it.

# prepare_executorch VERSION [CMAKE_OPTION...]: builds in $PLUCK_EXECUTORCH_BUILD, if that is set.
prepare_executorch() {
  local version=$1 wheels=$root/build/python/executorch-wheels
  shift
  [ "$version" = 1.5 ] || wheels+=-$version
  # What exporting and building need of the wheel's many requirements.
  local wanted=("executorch==$version.*" 'torchao==0.18.*' 'cmake>=3.28,<4' flatbuffers pyyaml
    ruamel.yaml tabulate)
  need g++:g++ ninja:ninja-build
  use_python executorch 'torch==2.13.*' numpy pytest
  if [ "$(cat "$wheels/requirements" 2>/dev/null)" != "$(python -V) ${wanted[*]}" ]; then
    say "Installing into ${wheels#"$root"/}: ${wanted[*]}"
    rm -rf "$wheels"
    quietly python -m pip install --no-deps --no-compile --target "$wheels" "${wanted[@]}"
    echo "$(python -V) ${wanted[*]}" >"$wheels/requirements"
  fi
  export PYTHONPATH=$wheels PATH=$wheels/cmake/data/bin:$PATH
  export PLUCK_EXECUTORCH_BUILD=${PLUCK_EXECUTORCH_BUILD:-$root/build/executorch}
  # The versions share a folder, so that pluck itself is compiled once.
  grep -qsF "=$wheels/executorch" "$PLUCK_EXECUTORCH_BUILD/CMakeCache.txt" || set -- --fresh "$@"
  quietly cmake -S integrations/executorch/test -B "$PLUCK_EXECUTORCH_BUILD" -G Ninja \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$wheels/executorch" \
    -DPython_EXECUTABLE="$(command -v python)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" "$@"
  compile "$PLUCK_EXECUTORCH_BUILD"
}
