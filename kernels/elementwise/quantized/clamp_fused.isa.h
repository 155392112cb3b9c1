// SPDX-License-Identifier: Apache-2.0
// See clamp_fused.cpp.

MapLoop fused_clamp_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return map_loop<ClampIntegers, int8_t, int8_t>;
  return is_built(Dtype::i16) ? map_loop<ClampIntegers, int16_t, int16_t> : nullptr;
}
