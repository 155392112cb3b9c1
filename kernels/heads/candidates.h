// The first step of detection: the best pairs of a box and a class, found without dequantizing.
#pragma once

#include "kernels/heads/scores.h"
#include "kernels/sorting/loops/best_k.h"

namespace pluck::detail {

// A model's scores for N boxes and C >= 1 classes.
struct ClassScores {
  const Byte* row(std::ptrdiff_t box) const { return table.first + box * table.axis[0].step; }
  const Byte* at(std::ptrdiff_t box, std::ptrdiff_t label) const {
    return row(box) + label * table.axis[1].step;
  }
  // A box's objectness lies just before its first class.
  float objectness(std::ptrdiff_t box) const { return table.score(at(box, -1)); }
  float score(std::ptrdiff_t box, std::ptrdiff_t label) const;

  Scores table;
  bool has_objectness = false;
};

// Offers each candidate above `threshold` to `best`, at the position `box * C + class`, and returns
// their number. N is not 0.
std::ptrdiff_t find_candidates(Isa isa, const ClassScores& scores, float threshold,
                               bool multi_label, BestK& best);

}  // namespace pluck::detail
