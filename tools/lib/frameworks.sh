# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash

# use_frameworks: builds the library that Python calls, and puts first on PATH a Python that has
# the frameworks which pluck is compared with.
use_frameworks() {
  need /usr/include/dlpack/dlpack.h:libdlpack-dev
  build host pluck_shim
  # Pinned where a test states how a peer behaves, or a figure names its version.
  use_python frameworks 'torch==2.13.*' 'numpy==2.5.*' 'onnxruntime==1.32.*' 'ai-edge-litert==2.4.*' \
    'transformers==5.27.*' torchvision ml_dtypes onnx scipy pytest hypothesis
  # Without its dependencies, so that NumPy stays the one above.
  python -c 'import cv2; assert cv2.__version__.startswith("5.1.")' 2>/dev/null ||
    quietly python -m pip install --no-deps 'opencv-python-headless==5.1.*'
  export HYPOTHESIS_STORAGE_DIRECTORY=$PWD/build/hypothesis
}

# use_tflm: puts first on PATH a Python that has TensorFlow Lite Micro's wheel. That loads in no
# other version, whatever its tag says, and PyTorch's environment has 3.12.
use_tflm() {
  use_python tflm python=3.13 'tflite-micro==0.dev20260820164721' 'numpy==2.5.*'
}
