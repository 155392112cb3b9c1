# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev size [--explain] [PRESET] [KERNEL...|five_small|five_int8|five_fast|goals|frames]
# Prints the flash and stack bytes of each kernel, by default on Cortex-M4F.
# `goals` is argmax and detect on Cortex-M55, and on both cores with only i8 data and u8 indices.
# It also has `vision_m55_i8`: frame_to_tensor for RGB565 with detect_objects for DFL boxes.
# `frames` is the same two rows for each kind of pixel format.
# A kernel links all its pixel formats or box codings, or one: frame_to_tensor:yuyv.
# --explain lists each image's symbols by size, and its deepest chain of calls.

preset=cortex-m4 options=() kernels=() groups=()
for argument in "$@"; do
  case $argument in
    --explain) options+=("$argument") ;;
    cortex-m4* | cortex-m55 | cortex-m55-small) preset=$argument ;;
    five_small | five_int8 | five_fast | goals | frames) groups+=("$argument") ;;
    *) kernels+=("$argument") ;;
  esac
done
need python3:python3

# The folders of kernels/ that are not compiled, since the images link nothing from them.
unused=bindings

# measure PRESET[:i8] ARGUMENT...
measure() {
  local settings=() folder=build/size/${1/:/-}
  [[ $1 != *:i8 ]] || settings=(-DPLUCK_DATA_DTYPES=i8 -DPLUCK_INDEX_DTYPES=u8)
  # The bound of the stack needs the compiler's dumps, which a cache would not write.
  configure "${1%:*}" -B "$folder" -DPLUCK_DUMP_TYPES=ON -DPLUCK_UNUSED_FOLDERS="$unused" \
    ${settings[@]+"${settings[@]}"}
  CCACHE_DISABLE=1 compile "$folder" pluck_size_caller pluck_size_empty pluck
  python3 -B tests/size/measure.py "$folder" "${options[@]}" "${@:2}"
}

if [ ${#kernels[@]} -gt 0 ] || [ ${#groups[@]} -eq 0 ]; then
  measure "$preset" "${kernels[@]}"
  [ ${#kernels[@]} -gt 0 ] || [ "$preset" != cortex-m4 ] ||
    groups=(five_small five_int8 five_fast goals)
fi
five=(gather gather_elements argmax nonzero topk)
vision=(frame_to_tensor:rgb565 detect_objects:dfl)
for group in "${groups[@]}"; do
  unused="bindings|reduction/(norms|sums|softmax_quantized)|heads/(pose|segmentation|tokens)|"
  case $group in
    five_*) unused+="elementwise|heads|spatial" ;;
    *) unused+="elementwise/(activations|arithmetic|quantized)|indexing|masking|spatial/loops" ;;
  esac
  case $group in
    five_small) measure cortex-m4-small --together "$group" "${five[@]}" ;;
    five_int8) measure cortex-m4-int8 --together "$group" "${five[@]}" ;;
    five_fast) measure cortex-m4 --together "$group" "${five[@]}" ;;
    frames)
      for format in gray rgb rgb565 yuyv bayer_rggb; do
        measure cortex-m55:i8 "frame_to_tensor:$format"
        measure cortex-m55:i8 --together "${format}_and_detector" "frame_to_tensor:$format" "${vision[1]}"
      done
      ;;
    goals)
      measure cortex-m55 --suffix _m55 argmax detect
      measure cortex-m55:i8 --suffix _m55_i8 argmax detect "${vision[@]}"
      measure cortex-m55:i8 --together vision_m55_i8 "${vision[@]}"
      measure cortex-m4:i8 --suffix _m4_i8 argmax detect
      ;;
  esac
done
