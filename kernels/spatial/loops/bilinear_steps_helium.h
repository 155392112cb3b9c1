// SPDX-License-Identifier: Apache-2.0
// Steps of bilinear_rows.isa.h that take their weights from core registers, and so spare the eight
// vector registers.
#pragma once

#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM)
namespace pluck::detail::baseline {

PLUCK_ALWAYS_INLINE Vec<int32_t> add_product(Vec<int32_t> sum, Vec<int32_t> v, int32_t weight) {
  return from_native<int32_t>(vmlaq_n_s32(native(sum), native(v), weight));
}

PLUCK_ALWAYS_INLINE Vec<int32_t> weighted_sum(Vec<int32_t> a, int32_t of_a, Vec<int32_t> b,
                                              int32_t of_b) {
  return add_product(from_native<int32_t>(vmulq_n_s32(native(a), of_a)), b, of_b);
}

template <int kBits>
PLUCK_ALWAYS_INLINE Vec<int32_t> shift_half_up(Vec<int32_t> v) {
  return from_native<int32_t>(vrshrq_n_s32(native(v), kBits));
}

}  // namespace pluck::detail::baseline
#endif
