// SPDX-License-Identifier: Apache-2.0
// The cells of a heatmap that no neighbour exceeds.
#pragma once

#include "kernels/heads/scores.h"
#include "kernels/sorting/loops/best_k.h"

namespace pluck::detail {

// Offers those whose keys are `passing` to `best`, at their row-major positions, and returns their
// number. Unless it `counts_all`, it may leave out those that cannot get in. The maps [H, W, C] are
// not empty.
std::ptrdiff_t find_local_maxima(Isa isa, const Scores& maps, const KeyRange& passing,
                                 bool diagonals, bool counts_all, BestK& best);

}  // namespace pluck::detail
