// SPDX-License-Identifier: Apache-2.0
// The shapes of the swept elementwise calls.
#pragma once

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {

// Rows of channels: a feature vector, pixels, a spectrogram, and a feature map.
constexpr int rows_of(Draw draw) { return size(draw(1), {1, 1}, {64, 1024}, {5, 49}, {64, 400}); }
constexpr int columns_of(Draw draw) { return size(draw(2), {4, 32}, {2, 4}, {9, 63}, {32, 96}); }

}  // namespace pluck::bench
