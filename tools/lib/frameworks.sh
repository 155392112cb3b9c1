# shellcheck shell=bash

# use_frameworks: builds the library that Python calls, and puts first on PATH a Python that has
# the frameworks which pluck is compared with.
use_frameworks() {
  need /usr/include/dlpack/dlpack.h:libdlpack-dev
  build host pluck_shim
  use_python frameworks torch torchvision numpy ml_dtypes onnx onnxruntime ai-edge-litert \
    transformers scipy pytest hypothesis
  export HYPOTHESIS_STORAGE_DIRECTORY=$PWD/build/hypothesis
}
