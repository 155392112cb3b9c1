// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/load_f32.h"

#include "runtime/half_bits.h"

namespace pluck::detail {

float load_as_f32(const Byte* element, Dtype dtype) {
  switch (dtype) {
    case Dtype::i8: return load<std::int8_t>(element);
    case Dtype::u8: return load<std::uint8_t>(element);
    case Dtype::i16: return load<std::int16_t>(element);
    case Dtype::u16: return load<std::uint16_t>(element);
    case Dtype::f16: return bit_cast<float>(f16_to_f32_bits(load<std::uint16_t>(element)));
    case Dtype::bf16: return bit_cast<float>(bf16_to_f32_bits(load<std::uint16_t>(element)));
    default: return load<float>(element);
  }
}

}  // namespace pluck::detail
