// Thresholds of the quantized softmax. Results never depend on them.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// Without a table, each element takes two exponentials; the table takes 256.
inline constexpr std::ptrdiff_t kLeastTabledSoftmax = 128;
// The cost of an element for `parallel_for`.
inline constexpr std::ptrdiff_t kQuantizedSoftmaxCost = 32;

}  // namespace pluck::detail::tuning
