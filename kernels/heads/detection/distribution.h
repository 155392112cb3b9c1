// SPDX-License-Identifier: Apache-2.0
// Distances that a model gives as distributions over bins (the distribution focal loss, DFL).
#pragma once

#include <array>

#include "kernels/heads/scores.h"

namespace pluck::detail {

inline constexpr int kMostBins = 32;

// The softmax's weight for each difference between two 8-bit logits of one tensor. It is filled
// when it is first needed, so a level without candidates costs nothing.
struct BinWeights {
  void clear() { by_difference[UINT8_MAX] = 0; }

  // For the differences -255 to 0.
  std::uint32_t by_difference[UINT8_MAX + 1];
};

// For each of four sets of `bins` logits, which lie one after another along axis 1 from `first` on:
// the mean of the bins' numbers under their softmax. The weights are rounded to multiples of 2^-22
// and summed as integers. NaN weighs nothing.
std::array<float, 4> mean_bins(const Scores& logits, const Byte* first, int bins,
                               BinWeights& weights);

}  // namespace pluck::detail
