// Distances that a model gives as distributions over bins (the distribution focal loss, DFL).
#pragma once

#include <array>

#include "kernels/heads/scores.h"

namespace pluck::detail {

// For each of four sets of `bins` logits, which lie one after another along axis 1 from `first` on:
// the mean of the bins' numbers under their softmax. The weights are rounded to multiples of 2^-22
// and summed as integers, so every instruction set gives the same bits. NaN weighs nothing.
std::array<float, 4> mean_bins(Isa isa, const Scores& logits, const Byte* first, int bins);

}  // namespace pluck::detail
