// SPDX-License-Identifier: Apache-2.0
// Every Cortex-M FPU converts f16, and keeps its subnormals in any mode. See half_arithmetic.h.
#pragma once

namespace pluck::detail {

template <>
struct HalfCodec<Dtype::f16> {
  static PLUCK_ALWAYS_INLINE float widen(std::uint16_t bits) {
    auto value = bit_cast<float>(std::uint32_t{bits});
    __asm__("vcvtb.f32.f16 %0, %0" : "+t"(value));
    return value;
  }
  static PLUCK_ALWAYS_INLINE std::uint16_t narrow(float value) {
    float half = 0;
    __asm__("vcvtb.f16.f32 %0, %1" : "=t"(half) : "t"(value));
    return static_cast<std::uint16_t>(bit_cast<std::uint32_t>(half));
  }
};

}  // namespace pluck::detail
