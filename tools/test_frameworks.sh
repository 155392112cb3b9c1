# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test frameworks [--quick] [PYTEST_ARGUMENT...]
# Compares the kernels with PyTorch, NumPy, ONNX Runtime, LiteRT and TFLM on seeded random calls.
# PLUCK_SEED=7 PLUCK_CALLS=2000 makes other and more calls; --quick makes 25 for each test.

if [ "${1-}" = --quick ]; then
  export PLUCK_CALLS=25
  shift
fi
(use_tflm)
use_frameworks
# Only an oracle, since it is AGPL. Its dependencies would replace PyTorch with PyPI's CUDA build.
python -c 'import importlib.metadata as m; assert m.version("ultralytics") == "8.4.190"' 2>/dev/null ||
  quietly python -m pip install --no-deps ultralytics==8.4.190
compile build/host example_decoder
python -B -m pytest -q -p no:cacheprovider --hypothesis-seed "${PLUCK_SEED-0}" tests/frameworks "$@"
