#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0
# Usage: box_codings.sh LIBRARY
# Fails unless each of some detector presets links its own box coding, and no other.
set -euo pipefail
library=$1 tools=${BINUTILS:-arm-none-eabi}
object=$(mktemp)
trap 'rm -f "$object"' EXIT

for pair in yolov8: yolo11_raw:dfl yolo26:corners yolov5: yolox_raw:grid_offsets palm:pixel_offsets; do
  preset=pluck_${pair%:*}_model
  "$tools-ld" -r --gc-sections --require-defined="$preset" "$library" -o "$object"
  linked=$("$tools-nm" --defined-only "$object" | sed -n 's/.* pluck_detail_\(.*\)_decoder$/\1/p')
  if [ "$linked" != "${pair#*:}" ]; then
    echo "$preset links the box codings: $linked"
    exit 1
  fi
done
