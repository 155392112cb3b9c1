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

#if PLUCK_MICROCONTROLLER && defined(__ARM_FP)
// Every Cortex-M FPU converts f16, and keeps its subnormals in any mode.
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
#endif

}  // namespace pluck::detail
