// SPDX-License-Identifier: Apache-2.0
// Random images for the generators of pooling and resizing.
#pragma once

#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {

inline bool is_pixel(Type type) { return type == Type::i8 || is_short_float(type); }

/// An array seen as `images` of [height, width, channels].
struct ImageShape {
  explicit ImageShape(const Array& array) {
    require(array.rank() >= 3, kShapeMismatch);
    leading = slice(array.shape, 0, array.rank() - 3);
    height = array.size(array.rank() - 3);
    width = array.size(array.rank() - 2);
    channels = array.size(array.rank() - 1);
  }
  Ints resized(Int new_height, Int new_width) const {
    return join(leading, {new_height, new_width, channels});
  }
  Int index(Int image, Int y, Int x, Int channel) const {
    return ((image * height + y) * width + x) * channels + channel;
  }

  Ints leading;
  Int height, width, channels;
};

/// Calls `visit(i, image, y, x, channel)` for each element i of `out`.
template <class Visit>
void each_element(const Array& out, Visit visit) {
  const ImageShape shape(out);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Int pixel = i / shape.channels, row = pixel / shape.width;
    visit(i, row / shape.height, row % shape.height, pixel % shape.width, i % shape.channels);
  }
}

/// H and W are not 0. Most have the few, or the round, numbers of channels that models have.
inline Ints image_shape(Generator& g) {
  Ints shape = g.shape(3, 5);
  if (shape.size() < 3) {
    // The length to be tried, as the channels or as the width.
    const Int length = element_count(shape) / (shape.size() == 2 ? 2 : 1);
    return length > 0 && g.random.one_in(3) ? Ints{2, length, 1} : Ints{2, 2, length};
  }
  if (const Int count = element_count(shape); count > 0 && !g.random.one_in(3)) {
    const Int channels =
        std::min(count, g.random.pick<Int>({1, 1, 1, 2, 3, 3, 4, 8, 12, 16, 21, 32, 128, 256}));
    const Int images = g.random.pick<Int>({1, 1, 2});
    const Int pixels = std::max<Int>(count / channels / images, 1);
    const Int height = g.random.between(1, static_cast<Int>(std::sqrt(pixels)));
    shape = {images, height, pixels / height, channels};
  }
  for (std::size_t axis = shape.size() - 3; axis < shape.size() - 1; ++axis)
    shape[axis] = std::max<Int>(shape[axis], 1);
  return shape;
}

/// Data whose finite floats are too small for a sum of them to overflow.
inline Array summable_data(Generator& g, Type type, const Ints& shape) {
  Array data = g.data(type, shape);
  for (Int i = 0; is_float(type) && i < data.count(); ++i) {
    if (std::isfinite(data.real(i)) && std::fabs(data.real(i)) > 1e30)
      data.set(i, from_real(type, 1e30));
  }
  return data;
}

/// What rounding to the dtype, and flushing a subnormal, may add to an f32's error.
inline void allow_rounding(Array& out) {
  out.tolerance += out.type == Type::f16 ? 0x1p-24 : 0x1p-123;
  out.relative_tolerance = out.type == Type::f16 ? 0x1p-10 : out.type == Type::bf16 ? 0x1p-7 : 0;
}

}  // namespace pluck::test
