// SPDX-License-Identifier: Apache-2.0
// The functions of float_peaks.h as one instruction each.
#pragma once

namespace pluck::detail::baseline {

PLUCK_ALWAYS_INLINE Vec<float> larger(Vec<float> a, Vec<float> b) {
  return from_native<float>(vmaxnmq_f32(native(a), native(b)));
}

PLUCK_ALWAYS_INLINE float largest_lane(Vec<float> v) {
  return vmaxnmvq_f32(bit_cast<float>(kInfinityBits | INT32_MIN), native(v));
}

}  // namespace pluck::detail::baseline
