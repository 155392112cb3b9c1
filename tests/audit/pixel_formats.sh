#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0
# Usage: pixel_formats.sh LIBRARY
# Fails unless frame_to_tensor links the loops of the pixel format that is named, and of no other.
set -euo pipefail
library=$1 tools=${BINUTILS:-arm-none-eabi}
object=$(mktemp)
trap 'rm -f "$object"' EXIT

for pair in gray:Gray bgra:Rgb rgb565:Rgb565 nv21:Yuv bayer_grbg:Bayer; do
  "$tools-ld" -r --gc-sections --require-defined=pluck_frame_to_tensor_out \
    --require-defined="pluck_detail_${pair%:*}_reader" "$library" -o "$object"
  symbols=$("$tools-nm" --defined-only --demangle "$object")
  formats=$(sed -n 's/.* pluck_detail_\(.*\)_reader$/\1/p' <<<"$symbols")
  loops=$(grep -oE '::(Gray|Rgb|Rgb565|Yuv|Bayer)(Pixels|Lanes)' <<<"$symbols" |
    sed -E 's/::|Pixels|Lanes//g' | sort -u)
  if [ "$formats:$loops" != "$pair" ]; then
    echo "${pair%:*} links the formats $formats, and the loops of $loops"
    exit 1
  fi
done
