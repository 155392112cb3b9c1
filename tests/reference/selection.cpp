#include <algorithm>
#include <cmath>

#include "tests/reference/kernels.h"
#include "tests/reference/stable_order.h"

namespace pluck::test::reference {
namespace {

Int length_of(const Ints& list) { return static_cast<Int>(list.size()); }

void write_indices(Evaluation& e, Int output, const Ints& list, Int largest) {
  Array& out = e.indices(output, {length_of(list)}, largest);
  for (Int i = 0; i < length_of(list); ++i) out.set_integer(i, list[to_size(i)]);
}

// The data along its `axis` attribute, or flattened if there is none.
struct Slices {
  explicit Slices(Evaluation& e, bool has_axis = false)
      : data(e.input(0)),
        shape(has_axis ? at_least_1d(data.shape) : Ints{data.count()}),
        axis(has_axis ? resolve_axis(e.integer("axis"), data.rank()) : 0),
        lines(shape, axis) {}

  int compare_slices(Int a, Int b) const {
    for (Int line = 0; line < lines.count(); ++line) {
      const int order =
          compare(data.type, data.get(lines.index(line, a)), data.get(lines.index(line, b)));
      if (order != 0) return order;
    }
    return 0;
  }

  // Makes the chosen slices output 0.
  void write(Evaluation& e, const Ints& chosen) const {
    const Int count = length_of(chosen);
    Array& out = e.values(0, data.type, with(shape, axis, count));
    for (Int line = 0; line < lines.count(); ++line) {
      for (Int i = 0; i < count; ++i) {
        out.set(lines.index(line, i, count), data.get(lines.index(line, chosen[to_size(i)])));
      }
    }
  }

  const Array& data;
  Ints shape;
  Int axis;
  Lines lines;
};

// As real numbers: a 64-bit integer may not fit a double.
bool exceeds(Type type, Bits bits, double threshold) {
  const double rounded = to_real(type, bits);
  if (!is_integer(type) || rounded != threshold) return rounded > threshold;
  if (is_signed(type)) {
    return threshold < 0x1p63 && to_integer(type, bits) > static_cast<Int>(threshold);
  }
  return threshold < 0x1p64 && bits > static_cast<Bits>(threshold);
}

Ints best_first(const Array& scores) {
  return stable_order(scores.count(), [&](Int a, Int b) {
    return compare(scores.type, scores.get(b), scores.get(a));
  });
}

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

}  // namespace

void nonzero(Evaluation& e) {
  const Array& data = e.input(0);
  const bool columns = e.word("layout", {"rows", "columns"}) == "columns";
  const Int fill = e.integer("fill", -1);
  Ints hits;
  for (Int i = 0, count = data.count(); i < count; ++i) {
    if (is_nonzero(data.type, data.get(i))) hits.push_back(i);
  }
  const Int n = e.integer("size", length_of(hits));
  const Int rank = data.rank();
  require(n >= 0, kInvalidArgument);
  require(is_integer(e.output_type(0)), kInvalidDtype);
  require(!e.has("size") || holds(e.output_type(0), fill), kInvalidDtype);
  Int largest = -1;
  for (const Int size : data.shape) largest = std::max(largest, size - 1);
  Array& out = e.indices(0, columns ? Ints{rank, n} : Ints{n, rank}, largest);
  for (Int i = 0; rank > 0 && i < n; ++i) {
    const Ints at = i < length_of(hits) ? coordinate_of(hits[to_size(i)], data.shape)
                                        : Ints(to_size(rank), fill);
    for (Int axis = 0; axis < rank; ++axis) {
      out.set_integer(columns ? axis * n + i : i * rank + axis, at[to_size(axis)]);
    }
  }
  e.indices(1, {}, data.count()).set_integer(0, length_of(hits));
}

void masked_select(Evaluation& e) {
  const Array& data = e.input(0);
  const Array& mask = e.mask_input(1);
  const Ints shape = broadcast_shape(data.shape, mask.shape);
  Ints chosen;
  for (Int i = 0, count = element_count(shape); i < count; ++i) {
    if (mask.get(broadcast_index(i, mask.shape, shape)) == 0) continue;
    chosen.push_back(broadcast_index(i, data.shape, shape));
  }
  Slices(e).write(e, chosen);
}

void compress(Evaluation& e) {
  const Slices slices(e, e.has("axis"));
  const Array& mask = e.mask_input(1);
  require(mask.rank() == 1 && mask.count() <= slices.lines.length, kShapeMismatch);
  Ints chosen;
  for (Int i = 0; i < mask.count(); ++i) {
    if (mask.get(i) != 0) chosen.push_back(i);
  }
  slices.write(e, chosen);
}

void topk_above(Evaluation& e) {
  const Array& data = e.input(0);
  const Int k = e.integer("k");
  const double threshold = e.real("threshold");
  require(k >= 0, kInvalidArgument);
  Ints chosen;
  for (const Int i : best_first(data)) {
    if (length_of(chosen) < k && exceeds(data.type, data.get(i), threshold)) chosen.push_back(i);
  }
  Slices(e).write(e, chosen);
  write_indices(e, 1, chosen, data.count() - 1);
}

void unique(Evaluation& e) {
  const Slices slices(e, e.has("axis"));
  const Int n = slices.lines.length;
  Ints first_equal(to_size(n));
  Ints firsts;
  for (const Int i : stable_order(n, [&](Int a, Int b) { return slices.compare_slices(a, b); })) {
    if (firsts.empty() || slices.compare_slices(firsts.back(), i) != 0) firsts.push_back(i);
    first_equal[to_size(i)] = firsts.back();
  }
  if (!e.flag("sorted", true)) std::sort(firsts.data(), firsts.data() + firsts.size());
  Ints place(to_size(n));
  for (Int i = 0; i < length_of(firsts); ++i) place[to_size(firsts[to_size(i)])] = i;
  Ints inverse;
  Ints counts(firsts.size());
  for (const Int first : first_equal) {
    inverse.push_back(place[to_size(first)]);
    ++counts[to_size(inverse.back())];
  }
  require(e.wants(0), kInvalidArgument);
  slices.write(e, firsts);
  write_indices(e, 1, firsts, n - 1);
  write_indices(e, 2, inverse, n - 1);
  write_indices(e, 3, counts, n);
}

void unique_consecutive(Evaluation& e) {
  const Slices slices(e);
  Ints firsts;
  Ints counts;
  for (Int i = 0; i < slices.lines.length; ++i) {
    if (i == 0 || slices.compare_slices(i - 1, i) != 0) {
      firsts.push_back(i);
      counts.push_back(0);
    }
    ++counts.back();
  }
  require(e.wants(0), kInvalidArgument);
  slices.write(e, firsts);
  write_indices(e, 1, counts, slices.lines.length);
}

void nms(Evaluation& e) {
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

}  // namespace pluck::test::reference
