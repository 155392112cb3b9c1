// From float to integer on a 32-bit Arm FPU, which saturates and turns NaN into 0 by itself.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

PLUCK_ALWAYS_INLINE std::int32_t truncate_saturated(float value) {
  __asm__("vcvt.s32.f32 %0, %0" : "+t"(value));
  return bit_cast<std::int32_t>(value);
}

PLUCK_ALWAYS_INLINE std::int32_t round_saturated(float value) {
  __asm__("vcvtr.s32.f32 %0, %0" : "+t"(value));
  return bit_cast<std::int32_t>(value);
}

}  // namespace pluck::detail
