// SPDX-License-Identifier: Apache-2.0
// 16-bit floats as terms of float arithmetic. Unlike runtime/half_bits.h, this may change the bits
// of a NaN.
#pragma once

#include <pluck/dtype.h>

#include "platform/compiler.h"
#include "platform/target.h"
#include "runtime/half_bits.h"

namespace pluck::detail {

template <Dtype kDtype>
struct HalfCodec {
  static PLUCK_FAST_INLINE float widen(std::uint16_t bits) {
    return bit_cast<float>(kDtype == Dtype::f16 ? f16_to_f32_bits(bits) : bf16_to_f32_bits(bits));
  }
  static PLUCK_FAST_INLINE std::uint16_t narrow(float value) {
    const auto bits = bit_cast<std::uint32_t>(value);
    return kDtype == Dtype::f16 ? f32_to_f16_bits(bits) : f32_to_bf16_bits(bits);
  }
};

}  // namespace pluck::detail

#if defined(__ARM_FP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "kernels/common/half_arithmetic_vfp.h"
#endif

namespace pluck::detail {

// `HalfCodec` for loops that f16 and bf16 share.
PLUCK_ALWAYS_INLINE float widen_half(std::uint16_t bits, Dtype dtype) {
  return dtype == Dtype::f16 ? HalfCodec<Dtype::f16>::widen(bits)
                             : HalfCodec<Dtype::bf16>::widen(bits);
}

PLUCK_ALWAYS_INLINE std::uint16_t narrow_to_half(float value, Dtype dtype) {
  return dtype == Dtype::f16 ? HalfCodec<Dtype::f16>::narrow(value)
                             : HalfCodec<Dtype::bf16>::narrow(value);
}

}  // namespace pluck::detail
