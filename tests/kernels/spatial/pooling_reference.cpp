// SPDX-License-Identifier: Apache-2.0
#include <cfloat>

#include "tests/kernels/spatial/random_images.h"

namespace pluck::test {
namespace {

Ints pair(Evaluation& e, const char* name, bool is_required) {
  const Ints list = is_required || e.has(name) ? e.list(name) : Ints{0, 0};
  require(list.size() == 2, kInvalidArgument);
  return list;
}

// Calls `reduce(out, i, values)` with the values in the window of each result.
template <class Reduce>
Array& pool(Evaluation& e, Reduce reduce) {
  const Array& data = e.input(0);
  require(is_pixel(data.type), kInvalidDtype);
  const ImageShape in(data);
  const Ints window = pair(e, "window", true), stride = pair(e, "stride", true);
  const Ints before = pair(e, "before", false), after = pair(e, "after", false);
  const Ints lengths = {in.height, in.width};
  Ints sizes;
  for (std::size_t i = 0; i < 2; ++i) {
    require(window[i] >= 1 && window[i] <= 1 << 29 && stride[i] >= 1, kInvalidArgument);
    require(std::min(before[i], after[i]) >= 0 && std::max(before[i], after[i]) < window[i],
            kInvalidArgument);
    const Int padded = lengths[i] + before[i] + after[i];
    require(lengths[i] > 0 && window[i] <= padded, kInvalidArgument);
    sizes.push_back((padded - window[i]) / stride[i] + 1);
  }
  Array& out = e.values(0, data.type, in.resized(sizes[0], sizes[1]));
  std::vector<double> values;
  each_element(out, [&](Int i, Int image, Int y, Int x, Int channel) {
    const Int top = y * stride[0] - before[0], left = x * stride[1] - before[1];
    values.clear();
    for (Int row = std::max<Int>(top, 0); row < std::min(top + window[0], in.height); ++row) {
      for (Int column = std::max<Int>(left, 0); column < std::min(left + window[1], in.width);
           ++column) {
        values.push_back(data.real(in.index(image, row, column, channel)));
      }
    }
    reduce(out, i, values);
  });
  return out;
}

void set_real(Array& out, Int i, double value) {
  if (out.type == Type::i8) return out.set_integer(i, std::lround(value));
  out.set_computed(i, from_real(out.type, value));
}

void evaluate_max_pool(Evaluation& e) {
  Array& result = pool(e, [](Array& out, Int i, const std::vector<double>& values) {
    double best = values[0];
    for (const double value : values) best = value > best || std::isnan(value) ? value : best;
    set_real(out, i, best);
  });
  // Either zero will do, and an FPU that flushes cannot order subnormals.
  if (is_float(result.type)) result.tolerance = 2 * double{FLT_MIN};
}

void evaluate_average_pool(Evaluation& e) {
  Array& result = pool(e, [](Array& out, Int i, const std::vector<double>& values) {
    double sum = 0, sizes = 0;
    for (const double value : values) {
      sum += value;
      sizes += std::isfinite(value) ? std::fabs(value) : 0;
    }
    // Whether such a sum overflows depends on its order.
    if (sizes > FLT_MAX / 2) throw TooCostly();
    const auto count = static_cast<double>(values.size());
    set_real(out, i, sum / count);
    if (is_float(out.type)) out.tolerance = std::max(out.tolerance, 2e-6 * sizes / count);
  });
  if (is_float(result.type)) allow_rounding(result);
}

void generate_pool(Generator& g, bool sums) {
  const Type type = suitable_type(g, is_pixel);
  const Ints shape = image_shape(g);
  const ImageShape in(g.input(sums ? summable_data(g, type, shape) : g.data(type, shape)));
  const Int style = g.random.below(8);
  const Int side = g.random.pick<Int>({2, 2, 3, 3, 5}), step = g.random.pick<Int>({1, 1, 2, side});
  const bool is_padded = g.random.one_in(2);
  Ints window, stride, before, after;
  for (const Int length : {in.height, in.width}) {
    // Global, unlike along the two axes, or square.
    Int size = style == 0 ? length : style <= 2 ? g.random.between(1, 7) : side;
    const Int most_padding = is_padded ? std::min<Int>(size - 1, 3) : 0;
    before.push_back(g.random.between(0, most_padding));
    after.push_back(g.random.between(0, most_padding));
    size = std::min(size, length + before.back() + after.back());
    window.push_back(size);
    stride.push_back(style <= 2 ? g.random.between(1, 4) : step);
  }
  g.call.set("window", to_text(window));
  g.call.set("stride", to_text(stride));
  if (is_padded) g.call.set("before", to_text(before)), g.call.set("after", to_text(after));
  g.output(type);
}

void generate_max_pool(Generator& g) { generate_pool(g, false); }
void generate_average_pool(Generator& g) { generate_pool(g, true); }

#define PLUCK_POOL_MODEL(kernel)                                                                 \
  PLUCK_MODEL(kernel)                                                                            \
      .rounds_floats()                                                                           \
      .valid_call("data=i8[4,5,2] window=2,3 stride=2,1 out=i8")                                 \
      .accepts({"window=4,5", "window=6,5 before=1,0 after=1,0", "before=1,2",                   \
                "stride=9223372036854775807,9"})                                                 \
      .invalid_argument({"window=2", "window=0,1", "window=5,1", "window=1,6",                   \
                         "window=536870913,1", "window=2,3 data=i8[0,5,2] before=1,0 after=1,0", \
                         "stride=1,1,1", "stride=1,0", "before=0", "before=2,0", "before=0,-1",  \
                         "after=0", "after=0,3", "after=-1,0"})                                  \
      .shape_mismatch({"data=i8[4,5]"})                                                          \
      .invalid_dtype({"data=u8[4,5,2]", "data=f64[4,5,2]", "out=f32"})

PLUCK_POOL_MODEL(max_pool);
PLUCK_POOL_MODEL(average_pool);

}  // namespace
}  // namespace pluck::test
