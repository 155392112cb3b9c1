# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev report
# Redraws the charts and tables of docs/performance.md from tests/bench/recorded.

use_python report matplotlib
python -B tests/bench/report.py
