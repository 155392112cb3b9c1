// SPDX-License-Identifier: Apache-2.0
// The first step of detection: the best pairs of a box and a class, found without dequantizing.
#pragma once

#include "kernels/heads/scores.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck::detail {

// A model's scores [N, C], for C >= 1 classes.
struct ClassScores : Scores {
  std::ptrdiff_t boxes() const { return axis[0].size; }
  std::ptrdiff_t classes() const { return axis[1].size; }
  // A box's objectness lies just before its first class.
  float confidence(std::ptrdiff_t box, std::ptrdiff_t label) const {
    const float own = score(at(box, label));
    return has_objectness ? own * score(at(box, -1)) : own;
  }

  bool has_objectness = false;
};

// Some of the anchors of a model whose scores lie in several tensors, or not evenly in one. Blocks
// may differ in dtype and quantization, so their candidates rank by dequantized values.
struct ScoreBlock : ClassScores {
  // [N, 1], with `has_objectness`. It is not before the classes, so `confidence` does not apply.
  Scores objectness;
  // Box i is the anchor `first_anchor + i * anchor_step`.
  std::ptrdiff_t first_anchor = 0;
  std::ptrdiff_t anchor_step = 1;
  // A block lives in scratch, and so do the buffers of its search: a tile, with a bit or a byte for
  // each box, and a batch of hits.
  mutable std::uint32_t tile[32];
  mutable KeyHit hits[8];
};

struct CandidateRule {
  float threshold;
  Isa isa;
  bool multi_label;
  // Without this, the search may leave out the candidates that cannot get into the ranking.
  bool counts_all;
};

// Offers each candidate whose confidence is above the threshold to `best`, at the position
// `anchor * C + class`, and returns their number. `Table` is `ClassScores` or `ScoreBlock`.
template <class Table>
std::ptrdiff_t find_candidates(const Table& scores, CandidateRule rule, BestK& best);

}  // namespace pluck::detail
