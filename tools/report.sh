# shellcheck shell=bash
# Usage: ./dev report
# Redraws the chart and the Cortex-M tables of docs/performance.md from tests/bench/recorded.

use_python report matplotlib
python -B tests/bench/report.py
