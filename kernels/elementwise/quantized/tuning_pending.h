// Thresholds of the quantized kernels.
#pragma once

#include <cstddef>

namespace pluck::detail::tuning {

// `squared_difference_quantized` scales a row's one element of its second input only once. From
// this length on, that repays starting each row.
inline constexpr std::ptrdiff_t kLeastSquaredRow = 16;
// From this many bytes on, `requantize_out` gains by working out all 256 results first.
inline constexpr std::ptrdiff_t kLeastRequantizedByTable = 400;
// The loop of `dequantize` that reads words saves under two instructions on each byte, and its tail
// costs a second start.
inline constexpr std::ptrdiff_t kLeastDequantizedByWords = 64;
// The floats that `quantize` estimates on Helium before it tests for a tie. With one in 8,000 near
// one, redoing a batch then costs about as much as the tests.
inline constexpr std::ptrdiff_t kQuantizeBatch = 128;

}  // namespace pluck::detail::tuning
