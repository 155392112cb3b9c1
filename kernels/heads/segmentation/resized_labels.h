// SPDX-License-Identifier: Apache-2.0
// The argmax of scores [H, W, C] under a bilinear filter, without the resized scores.
#pragma once

#include "kernels/heads/scores.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// For labels that are `width` pixels wide.
ScratchLayout resized_labels_layout(const Scores& scores, std::ptrdiff_t width);

// Fills the 2-d `labels`. No side of either is 0 or over 65535.
void write_resized_labels(Isa isa, const Scores& scores, bool align_corners, ScratchArena& granted,
                          const Tensor& labels);

}  // namespace pluck::detail
