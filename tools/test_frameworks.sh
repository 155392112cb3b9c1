# shellcheck shell=bash
# Usage: ./dev test frameworks [--quick] [PYTEST_ARGUMENT...]
# Compares the kernels with PyTorch, NumPy, ONNX Runtime and LiteRT on seeded random calls.
# PLUCK_SEED=7 PLUCK_CALLS=2000 makes other and more calls; --quick makes 25 for each test.

if [ "${1-}" = --quick ]; then
  export PLUCK_CALLS=25
  shift
fi
use_frameworks
python -B -m pytest -q -p no:cacheprovider --hypothesis-seed "${PLUCK_SEED-0}" tests/frameworks "$@"
