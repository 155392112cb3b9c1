// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/kernels/sorting/thresholds.h"
#include "tests/reference/model.h"
#include "tests/reference/slices.h"

namespace pluck::test {
namespace {

// Rounds one step of f32 arithmetic.
double f32(double value) { return to_real(Type::f32, from_real(Type::f32, value)); }

struct Box {
  Box(const Array& boxes, Int row) {
    for (int side = 0; side < 2; ++side) {
      const double a = boxes.real(row * 4 + side);
      const double b = boxes.real(row * 4 + side + 2);
      low[side] = a < b ? a : b;
      high[side] = a < b ? b : a;
    }
    area = f32(f32(high[0] - low[0]) * f32(high[1] - low[1]));
  }

  double overlap(const Box& other, int side) const {
    const double length =
        std::min(high[side], other.high[side]) - std::max(low[side], other.low[side]);
    return length > 0 ? f32(length) : 0;
  }

  double iou(const Box& other) const {
    const double shared = f32(overlap(other, 0) * overlap(other, 1));
    const double ratio = f32(shared / f32(f32(area + other.area) - shared));
    return std::isnan(ratio) ? 0 : ratio;
  }

  double low[2], high[2], area;
};

// Clusters on a coarse grid, so that overlaps, equal boxes and exact thresholds all occur.
Array boxes(Generator& g, Int count) {
  Array array(Type::f32, {count, 4});
  Random bulk = g.random.fork();
  const Int field = g.random.pick<Int>({4, 20, 100});
  const double scale = g.random.pick<double>({1, 1, 0.37, 0.0123, 1e-21, 3e18});
  const bool any_order = g.random.one_in(3);
  for (Int i = 0; i < 2 * count; ++i) {
    const Int low = bulk.between(-field / 4, field);
    const Int high = low + bulk.below(field / 2 + 3);
    const bool swaps = any_order && bulk.one_in(2);
    const Int place = i / 2 * 4 + i % 2;
    array.set(place, from_real(Type::f32, static_cast<double>(swaps ? high : low) * scale));
    array.set(place + 2, from_real(Type::f32, static_cast<double>(swaps ? low : high) * scale));
  }
  if (count > 0 && g.random.one_in(8)) {
    array.set(g.random.below(4 * count), g.random.pick<Bits>({0x7f800000, 0xff800000, 0x7fc00000}));
  }
  return array;
}

void evaluate_nms(Evaluation& e) {
  const Array& boxes = e.input(0);
  const Array& scores = e.input(1);
  const Array* classes = e.input_count() > 2 ? &e.index_input(2) : nullptr;
  const double iou_threshold = e.real("iou_threshold");
  const bool filters = e.has("score_threshold");
  const double score_threshold = filters ? e.real("score_threshold") : 0;
  const Int max_output = e.integer("max_output", INT64_MAX);
  require(max_output >= 0, kInvalidArgument);
  require(boxes.type == Type::f32 && scores.type != Type::boolean, kInvalidDtype);
  require(scores.rank() == 1 && boxes.shape == Ints{scores.count(), 4}, kShapeMismatch);
  require(classes == nullptr || classes->shape == scores.shape, kShapeMismatch);
  Ints kept;
  std::vector<Box> kept_boxes;
  for (const Int i : best_first(scores)) {
    if (length_of(kept) == max_output || is_nan(scores.type, scores.get(i))) continue;
    if (filters && !exceeds(scores.type, scores.get(i), score_threshold)) continue;
    const Box box(boxes, i);
    bool suppressed = false;
    for (std::size_t j = 0; j < kept.size() && !suppressed; ++j) {
      const bool same_class = classes == nullptr || classes->get(kept[j]) == classes->get(i);
      suppressed = same_class && kept_boxes[j].iou(box) > iou_threshold;
    }
    if (suppressed) continue;
    kept.push_back(i);
    kept_boxes.push_back(box);
  }
  write_indices(e, 0, kept, scores.count() - 1);
}

void generate_nms(Generator& g) {
  Int count = g.shape(1, 1)[0];
  if (count > 200) count = 100 + count / 32;  // The reference takes quadratic time.
  g.input(boxes(g, count));
  const Type type = g.data_type();
  const Array scores = g.input(g.data(type == Type::boolean ? Type::u8 : type, {count}));
  if (g.random.one_in(2)) {
    Array classes = g.indices({count}, {g.random.pick<Int>({1, 2, 5, 80})});
    g.input(g.random.one_in(4) ? g.data(classes.type, {count}) : classes);
  }
  g.call.set_real("iou_threshold",
                  g.random.pick<double>({0.5, 0.5, 0.45, 0.25, 0.1, 1.0 / 3, 0, 1}));
  if (g.random.one_in(2)) g.call.set_real("score_threshold", threshold_for(g, scores));
  if (g.random.one_in(2)) {
    g.call.set("max_output", g.random.below(g.random.one_in(2) ? 6 : count + 3));
  }
  g.index_output(count - 1);
}

PLUCK_MODEL(nms)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call("boxes=f32[2,4] scores=f32[2] classes=i32[2] iou_threshold=0.5 indices=i8")
    .invalid_argument({"iou_threshold=nan", "score_threshold=nan", "max_output=-1"})
    .shape_mismatch({"boxes=f32[8]", "boxes=f32[2,4,1]", "boxes=f32[2,5]", "scores=f32[2,1]",
                     "scores=f32[3]", "classes=i32[3]"})
    .invalid_dtype({"boxes=f64[2,4]", "scores=bool[2]", "classes=f32[2]",
                    "indices=i8 boxes=f32[129,4] scores=f32[129] classes=none"})
    .accepts({"max_output=0", "boxes=f32[128,4] scores=f32[128] classes=none"});

}  // namespace
}  // namespace pluck::test
