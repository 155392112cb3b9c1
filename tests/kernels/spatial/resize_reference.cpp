// SPDX-License-Identifier: Apache-2.0
#include <cfloat>

#include "tests/kernels/spatial/random_images.h"

namespace pluck::test {
namespace {

// Rounds to f32 by the bits, so that no two steps fuse.
double in_f32(double value) { return to_real(Type::f32, from_real(Type::f32, value)); }

struct Source {
  Int pixel[2];
  double weight[2];
};

struct Axis {
  Int nearest(Int i) const {
    const double position = scaled(i);
    return std::min(static_cast<Int>(align_corners ? std::round(position) : position), length - 1);
  }

  // In 1/1024 of a pixel for i8.
  Source bilinear(Int i, Type type) const {
    double position = in_f32(scaled(i) - (half_pixel ? 0.5 : 0));
    if (type == Type::i8) {
      const Int scale = (1024 * (length - corner()) + (size - corner()) / 2) / (size - corner());
      const Int steps = i * scale + (half_pixel ? scale / 2 - 512 : 0);
      position = static_cast<double>(steps) / 1024;
    }
    position = std::clamp(position, 0.0, static_cast<double>(length - 1));
    const double low = std::floor(position);
    return {{static_cast<Int>(low), static_cast<Int>(std::ceil(position))},
            {1 - (position - low), position - low}};
  }

  Int corner() const { return align_corners && size > 1 ? 1 : 0; }
  double scaled(Int i) const {
    const double scale =
        in_f32(static_cast<double>(length - corner()) / static_cast<double>(size - corner()));
    return in_f32((static_cast<double>(i) + (half_pixel ? 0.5 : 0)) * scale);
  }

  Int length, size;
  bool half_pixel, align_corners;
};

void evaluate_resize(Evaluation& e) {
  const Array& data = e.input(0);
  const bool is_nearest = e.word("filter", {"bilinear", "nearest"}) == "nearest";
  require(is_nearest || is_pixel(data.type), kInvalidDtype);
  const ImageShape in(data);
  require(in.height > 0 && in.width > 0, kShapeMismatch);
  const bool half_pixel = e.flag("half_pixel", true), align_corners = e.flag("align_corners");
  const Axis down{in.height, e.integer("height"), half_pixel, align_corners};
  const Axis across{in.width, e.integer("width"), half_pixel, align_corners};
  require(down.size >= 0 && across.size >= 0 && !(half_pixel && align_corners), kInvalidArgument);
  Array& out = e.values(0, data.type, in.resized(down.size, across.size));
  each_element(out, [&](Int i, Int image, Int y, Int x, Int channel) {
    if (is_nearest)
      return out.set(i, data.get(in.index(image, down.nearest(y), across.nearest(x), channel)));
    const Source rows = down.bilinear(y, data.type), columns = across.bilinear(x, data.type);
    double sum = 0, largest = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const double value =
          data.real(in.index(image, rows.pixel[corner / 2], columns.pixel[corner % 2], channel));
      sum += value * rows.weight[corner / 2] * columns.weight[corner % 2];
      if (std::isfinite(value)) largest = std::max(largest, std::fabs(value));
    }
    if (data.type == Type::i8) return out.set_integer(i, std::lround(sum));
    // Whether such a sum overflows depends on its roundings.
    if (largest > FLT_MAX / 2) throw TooCostly();
    out.set_computed(i, from_real(data.type, sum));
    out.tolerance = std::max(out.tolerance, 1e-6 * largest);
  });
  if (!is_nearest && is_float(data.type)) allow_rounding(out);
}

void generate_resize(Generator& g) {
  const bool is_nearest = g.random.one_in(2);
  const Type type = is_nearest ? g.data_type() : suitable_type(g, is_pixel);
  Ints shape = image_shape(g);
  // The result is about as large as a generated tensor, even where it doubles both sides.
  const bool doubles = g.random.one_in(3);
  Int& longest = *std::max_element(shape.begin(), shape.end());
  if (element_count(shape) > 600) longest = std::max<Int>(longest / 4, 1);
  const ImageShape in(g.input(is_nearest ? g.data(type, shape) : summable_data(g, type, shape)));
  const auto resized = [&](Int length) {
    if (doubles) return 2 * length;
    return g.random.one_in(40)  ? 0
           : g.random.one_in(8) ? length
                                : g.random.between(1, 2 * length + 1);
  };
  g.call.set("height", resized(in.height));
  g.call.set("width", resized(in.width));
  if (is_nearest || g.random.one_in(2)) g.call.set("filter", is_nearest ? "nearest" : "bilinear");
  if (const Int mode = g.random.below(4); mode < 2) {
    g.call.set("half_pixel", 0);
    g.call.set("align_corners", mode);
  }
  g.output(type);
}

PLUCK_MODEL(resize)
    .rounds_floats()
    .valid_call("data=i8[2,3,2] height=3 width=4 out=i8")
    .accepts({"height=0", "width=0", "align_corners=1 half_pixel=0",
              "filter=nearest data=u8[2,3,2] out=u8"})
    .invalid_argument({"height=-1", "width=-1", "align_corners=1"})
    .shape_mismatch({"data=i8[2,3]", "data=i8[0,3,2]", "data=i8[2,0,2]"})
    .invalid_dtype({"data=u8[2,3,2]", "data=f64[2,3,2]", "out=f32"});

}  // namespace
}  // namespace pluck::test
