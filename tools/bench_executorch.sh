# shellcheck shell=bash
# Usage: ./dev bench executorch [--models] [FILTER...]
# Times each operator on the ExecuTorch wheel's runtime, with its own kernels and with pluck's.
# --models times a small transformer and a MobileNetV3 instead.

prepare_executorch 1.5
if [ "${1-}" = --models ]; then
  use_python executorch-models 'torch==2.13.*' numpy torchvision
  python integrations/executorch/test/model_speed.py "${@:2}"
else
  python integrations/executorch/test/speed.py "$@"
fi
