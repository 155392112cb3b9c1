// SPDX-License-Identifier: Apache-2.0
// See scaler.h, which includes this. Compilers do not find these multiplies by themselves.
#pragma once

namespace pluck::detail {

// `scale` of `doubled / 2`, whose product then lies in the high word.
template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Scalar<int32_t> scale_doubled(Scalar<int32_t> doubled, const Scaler& by) {
  int32_t sum = by.bias;
  if constexpr (!kIsNotNegative) {
    // The high word of the product with `sign` is -1 for a negative result, and otherwise 0.
    __asm__("smmla %0, %1, %2, %3" : "=r"(sum) : "r"(doubled.raw), "r"(by.sign), "r"(sum));
  }
  __asm__("smmlar %0, %1, %2, %3" : "=r"(sum) : "r"(doubled.raw), "r"(by.fraction), "r"(sum));
  return sum >> by.right;
}

}  // namespace pluck::detail
