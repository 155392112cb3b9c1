# shellcheck shell=bash
# Usage: ./dev test tflm [PYTEST_ARGUMENT...]
# Runs models on pluck in TensorFlow Lite Micro's wheels, and compares with their own kernels.

use_tflm
# A wheel from after the move into tflite::micro, and a package that has a real model.
extras=(tflite-micro==0.dev20261023182759 pymicro-wakeword==2.5.0)
folder=build/tflm-packages
if [ "$(cat $folder/requirements 2>/dev/null)" != "${extras[*]}" ]; then
  rm -rf $folder
  quietly python -m pip install --no-deps --no-compile --target $folder "${extras[@]}"
  echo "${extras[*]}" >$folder/requirements
fi
use_frameworks
build host pluck_tflm_pinned pluck_tflm_moved pluck_tflm_narrow
PYTHONPATH=tests/frameworks python -B -m pytest -q -p no:cacheprovider --disable-warnings \
  tests/tflm "$@"
