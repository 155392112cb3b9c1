// SPDX-License-Identifier: Apache-2.0
// The outputs of the heads that look for objects, peaks or regions: the coordinates, score and
// class of each, and how many were dropped. Their number is known only after a search in scratch,
// so they are checked in two steps.
#pragma once

#include <array>

#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"

namespace pluck::detail {

// What the shapes and attributes of a call allow.
struct DetectionLimits {
  std::array<Shape, 4> shapes(const Query& query) const;

  // The most that could be returned, and that could pass the threshold.
  std::ptrdiff_t results = 0;
  std::ptrdiff_t candidates = 0;
  std::ptrdiff_t classes = 0;
  // 2 for a point, 4 for a box.
  std::ptrdiff_t coordinates = 0;
  ScratchLayout scratch;
};

struct Detections {
  // Before the search: checks the dtypes, but for that of `coordinates`, and takes the scratch.
  bool reserve(Call& call, const DetectionLimits& limits, ScratchArena& granted) const;
  // After it: checks the room for `count` of the `found`. If all is well, shapes the outputs and
  // writes `dropped`.
  bool commit(Call& call, const DetectionLimits& limits, std::ptrdiff_t count,
              std::ptrdiff_t found) const;

  void write(std::ptrdiff_t i, float score, std::ptrdiff_t label) const {
    write_float(scores, i, score);
    write_index(classes, i, label);
  }

  Name coordinates_name;
  Tensor& coordinates;
  Tensor& scores;
  Tensor& classes;
  Tensor* dropped;
};

}  // namespace pluck::detail
