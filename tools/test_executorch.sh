# shellcheck shell=bash
# Usage: ./dev test executorch [PYTEST_ARGUMENT...]
# Runs exported programs on the ExecuTorch wheel's runtime with pluck, and compares with PyTorch.

prepare_executorch
python -m pytest -q -p no:cacheprovider --disable-warnings --tb=native -p no:logging \
  integrations/executorch/test "$@"
