# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench executorch [--models] [FILTER...]
# Times each operator on the ExecuTorch wheel's runtime, with its own kernels and with pluck's.
# --models times a small transformer and a MobileNetV3 instead.

if [ "${1-}" = --models ]; then
  shift
  program=model_speed.py
  use_executorch 1.5 torchvision
else
  program=speed.py
  use_executorch 1.5
fi
configure_executorch executorch-bench -DCMAKE_BUILD_TYPE=Release
compile "$PLUCK_EXECUTORCH_BUILD" table_runner
python integrations/executorch/test/$program "$@"
