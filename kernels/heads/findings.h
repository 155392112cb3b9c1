// The outputs of the heads that look for things: where each is, its score and its class, and how
// many were dropped. Their number is known only after the search, which works in scratch.
#pragma once

#include <array>

#include "kernels/engines/best_k.h"
#include "kernels/ops/ranked_outputs.h"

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

// Writes element `i` of a 1-d output, or the one of a 0-d output.
void write_index(const Tensor& out, std::ptrdiff_t i, std::ptrdiff_t value);
inline void write_real(const Tensor& out, std::ptrdiff_t i, float value) {
  store(bytes_of(out) + i * step_of(out, 0), value);
}

// Coordinate number `which` of row `i`; and all the coordinates of a row of integers.
inline Byte* place_of(const Tensor& places, std::ptrdiff_t i, int which) {
  return bytes_of(places) + i * step_of(places, 0) + which * step_of(places, 1);
}
void write_place(const Tensor& places, std::ptrdiff_t i,
                 std::initializer_list<std::ptrdiff_t> coordinates);

// Checks a 0-d output of an integer up to `largest`; then shapes and writes it.
bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                  InputSet may_alias = 0);
void write_scalar(Tensor& out, std::ptrdiff_t value);

// Out of line, since `Shape`'s constructor is long.
Shape table_of(std::ptrdiff_t rows, std::ptrdiff_t columns);
// Makes `shape` that of a list of `count`, or a 0-d one.
void make_list(Shape& shape, std::ptrdiff_t count);
void make_scalar(Shape& shape);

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

// A `BestK` with its arrays, which take 8 bytes an entry.
struct Ranking {
  Ranking(ScratchArena& granted, std::ptrdiff_t capacity)
      : keys(take<std::uint32_t>(granted, 2 * capacity)),
        positions(keys + capacity),
        best(keys, positions, capacity) {}

  static ScratchLayout layout(std::ptrdiff_t capacity) { return ScratchLayout().add(capacity, 8); }

  std::uint32_t key(std::ptrdiff_t i) const { return load<std::uint32_t>(keys + i); }
  std::ptrdiff_t position(std::ptrdiff_t i) const { return load<std::int32_t>(positions + i); }

  std::uint32_t* keys;
  std::uint32_t* positions;
  BestK best;
};

}  // namespace pluck::detail
