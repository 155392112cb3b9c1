// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <array>
#include <cmath>

#include "tests/kernels/heads/head_scores.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
namespace {

struct Neighbours {
  Neighbours(Int pixel, Int pixels, Int cells, bool align_corners) {
    // The position is this fraction, less half a cell unless the corners are aligned.
    const Int above = align_corners ? pixel * (cells - 1) : (2 * pixel + 1) * cells;
    const Int below = align_corners ? std::max<Int>(pixels - 1, 1) : 2 * pixels;
    const Int nearest = (2048 * above + below) / (2 * below) - (align_corners ? 0 : 512);
    const Int position = std::clamp<Int>(nearest, 0, (cells - 1) * 1024);
    cell = {position / 1024, std::min(position / 1024 + 1, cells - 1)};
    share[1] = static_cast<double>(position % 1024) / 1024;
    share[0] = 1 - share[1];
  }

  std::array<Int, 2> cell{};
  std::array<double, 2> share{};
};

// The classes that may win a pixel. The first is the one that does in exact arithmetic.
Ints possible_labels(const Array& scores, const Ints& sizes, const Neighbours& y,
                     const Neighbours& x) {
  std::vector<double> sums, errors;
  std::vector<std::array<double, 4>> corners(to_size(sizes[2]));
  for (std::size_t label = 0; label < corners.size(); ++label) {
    double sum = 0, largest = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const double score = corners[label][i] = scores.real(
          (y.cell[i / 2] * sizes[1] + x.cell[i % 2]) * sizes[2] + static_cast<Int>(label));
      sum += score * y.share[i / 2] * x.share[i % 2];
      largest = std::max(largest, std::isnan(score) ? INFINITY : std::fabs(score));
    }
    sums.push_back(sum);
    errors.push_back(width_of(scores.type) == 1 ? 0 : 3e-7 * largest + 1e-37);
  }
  const bool is_finite = std::isfinite(*std::max_element(errors.begin(), errors.end()));
  const auto best = to_size(std::max_element(sums.begin(), sums.end()) - sums.begin());
  Ints labels = {static_cast<Int>(best)};
  for (std::size_t other = 0; other < sums.size(); ++other) {
    const bool is_close = sums[best] - sums[other] < errors[best] + errors[other];
    if (other != best && (!is_finite || (is_close && corners[other] != corners[best]))) {
      labels.push_back(static_cast<Int>(other));
    }
  }
  return labels;
}

void evaluate_segment_resized(Evaluation& e) {
  const Array& scores = e.input(0);
  const Ints sizes = head_sizes(scores, 3);
  require(scores.count() > 0, kInvalidArgument);
  require(sizes[0] <= 65535 && sizes[1] <= 65535, kShapeMismatch);
  const Int height = e.integer("height"), width = e.integer("width");
  require(std::min(height, width) >= 1 && std::max(height, width) <= 65535 &&
              height * width <= INT32_MAX,
          kInvalidArgument);
  const bool align_corners = e.flag("align_corners");
  if (height * width * sizes[2] > kMostWork) throw TooCostly();
  e.output_type(0);
  Array& labels = e.indices(0, {height, width}, sizes[2] - 1);
  Array& counts = e.indices(1, {sizes[2]}, height * width);
  for (Int pixel = 0; pixel < labels.count(); ++pixel) {
    const Ints possible =
        possible_labels(scores, sizes, {pixel / width, height, sizes[0], align_corners},
                        {pixel % width, width, sizes[1], align_corners});
    labels.set_integer(pixel, possible[0]);
    counts.set_integer(possible[0], counts.integer(possible[0]) + 1);
    for (const Int other : slice(possible, 1)) {
      labels.alternatives.emplace(pixel, static_cast<Bits>(other));
    }
    if (possible.size() > 1) ++counts.tolerance;
  }
}

void generate_segment_resized(Generator& g) {
  Ints sizes = g.shape(3, 3);
  if (sizes.size() < 3) sizes.insert(sizes.begin(), 2);
  for (Int& size : sizes) size = std::max<Int>(size, 1);
  add_scores(g, sizes, nullptr);
  const Int gain = element_count(sizes) < 300 ? 5 : 1;
  const Int height = g.random.between(1, gain * sizes[0]);
  const Int width = g.random.one_in(4) ? 2 * sizes[1] : g.random.between(1, gain * sizes[1] + 2);
  g.call.set("height", height);
  g.call.set("width", width);
  g.flags({"align_corners"});
  g.index_output(sizes[2] - 1);
  g.index_output(height * width, !g.random.one_in(4));
}

PLUCK_MODEL(segment_resized)
    .may_be_serial()
    .rounds_floats()
    .valid_call("scores=i8[2,2,3] height=3 width=4 labels=i8 counts=i8")
    .invalid_argument({"scores=i8[0,2,3]", "scores=i8[2,2,0]", "height=0", "width=0",
                       "height=65536", "width=65536", "width=65535 height=65535"})
    .shape_mismatch({"scores=i8[2,3]", "scores=i8[2,2,2,3]", "scores=i8[65536,1,1]",
                     "scores=i8[1,65536,1]"})
    .invalid_dtype({"scores=bool[2,2,3]", "labels=i8 scores=i8[1,1,129]", "counts=i8 height=32"})
    .accepts({"scores=i8[1,1,128]", "height=31"});

}  // namespace
}  // namespace pluck::test
