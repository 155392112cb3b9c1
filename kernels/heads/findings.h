// The outputs of the heads that look for things: where each is, its score and its class, and how
// many were dropped. Their number is known only after the search, which works in scratch.
#pragma once

#include <array>

#include "kernels/heads/outputs.h"

namespace pluck::detail {

// What the shapes of a call allow.
struct FindingLimits {
  // The most results, and the most things that could be dropped.
  std::ptrdiff_t results = 0;
  std::ptrdiff_t candidates = 0;
  std::ptrdiff_t classes = 0;
  // The numbers in a place: 2 for a point, 4 for a box.
  std::ptrdiff_t coordinates = 0;
  std::size_t scratch_bytes = 0;

  std::array<Shape, 4> shapes(const Query& query) const;
  ScratchSize scratch() const { return {scratch_bytes, scratch_bytes}; }
};

struct Findings {
  // Checks the dtypes, but for that of `places`, and takes the scratch.
  bool prepare(Call& call, const FindingLimits& limits, ScratchArena& granted) const;
  // Checks the room for `count` results. If all is well, shapes the outputs and writes `dropped`.
  bool accept(Call& call, const FindingLimits& limits, std::ptrdiff_t count,
              std::ptrdiff_t dropped_count, Name places_name) const;

  void shape_all(const FindingLimits& limits, std::ptrdiff_t count,
                 std::ptrdiff_t dropped_count) const;
  void write(std::ptrdiff_t i, float score, std::ptrdiff_t label) const;

  Tensor& places;
  Tensor& scores;
  Tensor& classes;
  Tensor* dropped;
};

// Inlined, and with one shape, for the overlap checks below it need half of the stack.
PLUCK_ALWAYS_INLINE bool Findings::accept(Call& call, const FindingLimits& limits,
                                          std::ptrdiff_t count, std::ptrdiff_t dropped_count,
                                          Name places_name) const {
  Shape shape = table_of(count, limits.coordinates);
  if (!call.place(places, shape, places_name)) return false;
  make_list(shape, count);
  if (!call.place(scores, shape, "scores") || !call.place(classes, shape, "classes")) return false;
  make_scalar(shape);
  if (dropped != nullptr && !call.place(*dropped, shape, "dropped")) return false;
  shape_all(limits, count, dropped_count);
  return true;
}

}  // namespace pluck::detail
