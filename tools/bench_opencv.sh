# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench opencv [FILTER...]
# Times frames to tensors beside OpenCV's cvtColor, resize and convertTo, on one thread.

use_frameworks
python -B tests/frameworks/bench_opencv.py "$@"
