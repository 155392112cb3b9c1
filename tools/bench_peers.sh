# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench peers [--rounds N] [FILTER...]
# Times pluck, PyTorch, NumPy and ONNX Runtime in turns, on one thread and on all cores.

use_frameworks
# PyTorch's idle threads would otherwise spin for 200 ms, through the other contenders' turns.
KMP_BLOCKTIME=1 GOMP_SPINCOUNT=20000 python -B tests/frameworks/bench_peers.py "$@"
