// The first step of detection: the best pairs of a box and a class, found without dequantizing.
#pragma once

#include <pluck/heads/detect.h>

#include "kernels/heads/scores.h"
#include "kernels/sorting/loops/best_k.h"

namespace pluck::detail {

// A model's scores [N, C], for C >= 1 classes.
struct ClassScores : Scores {
  std::ptrdiff_t boxes() const { return axis[0].size; }
  std::ptrdiff_t classes() const { return axis[1].size; }
  // A box's objectness lies just before its first class.
  float objectness(std::ptrdiff_t box) const { return score(at(box, -1)); }
  float confidence(std::ptrdiff_t box, std::ptrdiff_t label) const {
    const float own = score(at(box, label));
    return has_objectness ? own * objectness(box) : own;
  }

  bool has_objectness = false;
};

// Offers each candidate whose confidence is above the threshold to `best`, at the position
// `box * C + class`, and returns their number. Unless it `counts_all`, it may leave out those that
// cannot get in.
std::ptrdiff_t find_candidates(Isa isa, const ClassScores& scores, const DetectOptions& options,
                               bool counts_all, BestK& best);

}  // namespace pluck::detail
