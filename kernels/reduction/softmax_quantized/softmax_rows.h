// SPDX-License-Identifier: Apache-2.0
// The loops of `softmax_quantized`. An element's weight is TFLM's fixed-point exponential of its
// distance below the greatest of its row, with 31 bits of fraction.
#pragma once

#include "kernels/common/quantized/fixed_point.h"
#include "kernels/common/reduce.h"

namespace pluck::detail {

// A table has the weights of the distances from 255 down to 0, so that an element is its own index.
inline constexpr std::ptrdiff_t kSoftmaxWeights = 256;

// `factor` takes a distance to a logit with 26 bits of fraction. Its shift is from 1 to 31.
void fill_weights(Isa isa, Multiplier factor, std::uint32_t* table);

// These take rows of i8, and may work in place. Any `table` is safe.
void softmax_by_table(Isa isa, const LineBlock& rows, const std::uint32_t* table);
void softmax_by_factor(Isa isa, const LineBlock& rows, Multiplier factor);

}  // namespace pluck::detail
