# shellcheck shell=bash
# Usage: ./dev bench executorch [FILTER...]
# Times each operator on the ExecuTorch wheel's runtime, with its own kernels and with pluck's.

prepare_executorch
python integrations/executorch/test/speed.py "$@"
