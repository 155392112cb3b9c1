// SPDX-License-Identifier: Apache-2.0
#include <pluck/half.h>

#include "platform/compiler.h"
#include "runtime/half_bits.h"

namespace pluck {

using detail::bit_cast;

Half Half::from_float(float value) {
  return {detail::f32_to_f16_bits(bit_cast<std::uint32_t>(value))};
}

float Half::to_float() const { return bit_cast<float>(detail::f16_to_f32_bits(bits)); }

BFloat16 BFloat16::from_float(float value) {
  return {detail::f32_to_bf16_bits(bit_cast<std::uint32_t>(value))};
}

float BFloat16::to_float() const { return bit_cast<float>(detail::bf16_to_f32_bits(bits)); }

}  // namespace pluck
