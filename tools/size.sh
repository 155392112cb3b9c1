# shellcheck shell=bash
# Usage: ./dev size [--explain] [PRESET] [KERNEL...|five_small|five_int8|five_fast]
# Prints the flash and stack bytes of each kernel on Cortex-M4F.
# --explain lists each image's symbols by size, and its deepest chain of calls.

preset=cortex-m4 options=() kernels=() groups=()
for argument in "$@"; do
  case $argument in
    --explain) options+=("$argument") ;;
    cortex-m4*) preset=$argument ;;
    five_small | five_int8 | five_fast) groups+=("$argument") ;;
    *) kernels+=("$argument") ;;
  esac
done
need python3:python3

measure() {
  build "$1" pluck_size_caller pluck_size_empty pluck
  python3 tests/size/measure.py "build/$1" "${options[@]}" "${@:2}"
}

if [ ${#kernels[@]} -gt 0 ] || [ ${#groups[@]} -eq 0 ]; then
  measure "$preset" "${kernels[@]}"
  [ ${#kernels[@]} -gt 0 ] || [ "$preset" != cortex-m4 ] || groups=(five_small five_int8 five_fast)
fi
for group in "${groups[@]}"; do
  case $group in
    five_small) preset=cortex-m4-small ;;
    five_int8) preset=cortex-m4-int8 ;;
    five_fast) preset=cortex-m4 ;;
  esac
  measure "$preset" --together "$group" gather gather_elements argmax nonzero topk
done
