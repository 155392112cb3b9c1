# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev bench native [FILTER...]
# Times pluck beside plain loops at -O3 for this CPU, XNNPACK and Highway's vqsort, in one process.

need /usr/include/xnnpack.h:libxnnpack-dev /usr/include/pthreadpool.h:libpthreadpool-dev \
  /usr/include/hwy/highway.h:libhwy-dev
build host pluck_native
run_on host pluck_native "$@"
