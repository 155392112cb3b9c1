// SPDX-License-Identifier: Apache-2.0
// Elements of f16 or bf16, for loops that the two share.
#pragma once

#include "kernels/common/half_arithmetic.h"
#include "kernels/common/running_address.h"

namespace pluck::detail {

PLUCK_NOINLINE inline float read_half(std::uintptr_t from, Dtype dtype) {
  return widen_half(load_at<std::uint16_t>(from), dtype);
}

PLUCK_NOINLINE inline void write_half(std::uintptr_t to, Dtype dtype, float value) {
  store_at(to, narrow_to_half(value, dtype));
}

}  // namespace pluck::detail
