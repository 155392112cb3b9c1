// SPDX-License-Identifier: Apache-2.0
// Where in the data each position of a resized axis lies, by TensorFlow Lite Micro's arithmetic.
#pragma once

#include <pluck/resize.h>

#include "kernels/common/float_bits.h"
#include "kernels/common/to_float.h"
#include "kernels/spatial/loops/bilinear_rows.h"

namespace pluck::detail {

// The pixels on either side of a position, and the weight of the second: an f32, or for i8 a count
// of 1/kWholeWeight.
struct Neighbours {
  std::ptrdiff_t low;
  std::ptrdiff_t high;
  std::int32_t weight;
};

// The scale from `size` results to `length` pixels, as a fraction.
struct ResizeRatio {
  ResizeRatio(std::ptrdiff_t length, std::ptrdiff_t size, const ResizeOptions& options)
      : numerator(length), denominator(size) {
    if (options.align_corners && size > 1) --numerator, --denominator;
  }

  std::ptrdiff_t numerator;
  std::ptrdiff_t denominator;
};

class FloatAxis {
 public:
  FloatAxis(std::ptrdiff_t length, std::ptrdiff_t size, const ResizeOptions& options)
      : last_(length - 1),
        end_(to_float(last_)),
        shift_(options.half_pixel ? 0.5F : 0),
        rounds_(options.align_corners) {
    const ResizeRatio ratio(length, size, options);
    scale_ = to_float(ratio.numerator) / to_float(ratio.denominator);
  }

  PLUCK_FAST_INLINE std::ptrdiff_t nearest(std::ptrdiff_t i) const {
    const float position = scaled(i);
    if (bits_of(position) >= bits_of(end_)) return last_;
    const auto whole = static_cast<std::ptrdiff_t>(position);
    return rounds_ && bits_of(position - to_float(whole)) >= bits_of(0.5F) ? whole + 1 : whole;
  }

  Neighbours neighbours(std::ptrdiff_t i) const {
    const float position = scaled(i) - shift_;
    if (bits_of(position) <= 0) return {0, 0, 0};
    if (bits_of(position) >= bits_of(end_)) return {last_, last_, 0};
    const auto whole = static_cast<std::ptrdiff_t>(position);
    const std::int32_t weight = bits_of(position - to_float(whole));
    // A neighbour without weight must not spread its NaN.
    return {whole, weight == 0 ? whole : whole + 1, weight};
  }

 private:
  float scaled(std::ptrdiff_t i) const { return rounded((to_float(i) + shift_) * scale_); }

  std::ptrdiff_t last_;
  float end_;
  float shift_;
  bool rounds_;
  float scale_;
};

// Positions wrap on an axis of two million pixels, as TFLM's do, but stay within it.
class FixedAxis {
 public:
  FixedAxis(std::ptrdiff_t length, std::ptrdiff_t size, const ResizeOptions& options)
      : last_(length - 1) {
    const ResizeRatio ratio(length, size, options);
    const auto denominator = static_cast<std::size_t>(ratio.denominator);
    scale_ = static_cast<std::uint32_t>(
        (static_cast<std::size_t>(ratio.numerator) * kWholeWeight + denominator / 2) / denominator);
    first_ = options.half_pixel ? scale_ / 2 - kWholeWeight / 2 : 0;
  }

  PLUCK_FAST_INLINE Neighbours neighbours(std::ptrdiff_t i) const {
    const auto position =
        static_cast<std::int32_t>(first_ + static_cast<std::uint32_t>(i) * scale_);
    const std::int32_t inside = greater<std::int32_t>(position, 0);
    const std::ptrdiff_t whole = inside >> kWeightBits;
    return {lesser(whole, last_), lesser(whole + 1, last_), inside & (kWholeWeight - 1)};
  }

 private:
  std::ptrdiff_t last_;
  std::uint32_t scale_;
  std::uint32_t first_;
};

}  // namespace pluck::detail
