// Elements of f16 or bf16, for loops that the two share.
#pragma once

#include "kernels/common/half_arithmetic.h"
#include "kernels/common/running_address.h"

namespace pluck::detail {

PLUCK_NOINLINE inline float read_half(std::uintptr_t from, Dtype dtype) {
  const auto bits = load_at<std::uint16_t>(from);
  return dtype == Dtype::f16 ? HalfCodec<Dtype::f16>::widen(bits)
                             : HalfCodec<Dtype::bf16>::widen(bits);
}

PLUCK_NOINLINE inline void write_half(std::uintptr_t to, Dtype dtype, float value) {
  store_at(to, dtype == Dtype::f16 ? HalfCodec<Dtype::f16>::narrow(value)
                                   : HalfCodec<Dtype::bf16>::narrow(value));
}

}  // namespace pluck::detail
