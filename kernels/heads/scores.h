// SPDX-License-Identifier: Apache-2.0
// A head's input: checked, without its batch axes, and with the meaning of its elements.
#pragma once

#include <pluck/quantize.h>

#include <array>

#include "kernels/common/float_bits.h"
#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/to_float.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "runtime/call.h"

namespace pluck::detail {

inline constexpr Role kScores = make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16 |
                                              PLUCK_BUILD_F16 | PLUCK_BUILD_BF16 | PLUCK_BUILD_F32,
                                          kBuiltData);

struct ScoreAxis {
  std::ptrdiff_t size;
  std::ptrdiff_t step;
};

struct Scores {
  // Only what a query needs after a failed `read`: clearing all of it would call `memset`.
  Scores() { axis[0].size = axis[1].size = axis[2].size = 0; }  // NOLINT(*-member-init)

  // Checks and takes `view`, which has `rank` axes after any leading ones of size 1.
  bool read(Call& call, const TensorView& view, int rank, Name name, Quantization given = {},
            Name scale = "scale", Name zero_point = "zero_point");

  const Byte* at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return first + row * axis[0].step + column * axis[1].step;
  }
  // The elements of axis `along` from `start` on.
  KeyRun run(const Byte* start, int along) const {
    return {start, axis[along].step, axis[along].size, dtype, Order::greatest_first};
  }
  ExtremeRule argmax(Isa isa) const { return {dtype, Order::greatest_first, false, isa}; }
  // The search for the best column of `count` rows from `row` on.
  ExtremeLines rows(Isa isa, std::ptrdiff_t row, std::ptrdiff_t count, std::ptrdiff_t* best) const {
    return {at(row, 0), count, axis[0].step, axis[1].size, axis[1].step, best, argmax(isa)};
  }

  std::uint32_t key(const Byte* element) const {
    return static_cast<std::uint32_t>(key_at(element, dtype, Order::greatest_first));
  }
  // The element dequantized.
  float value(const Byte* element) const;
  // Likewise for four that lie side by side along axis 1.
  PLUCK_FAST_INLINE std::array<float, 4> values(const Byte* element) const {
    const auto four = [&](auto read) PLUCK_INLINE_LAMBDA -> std::array<float, 4> {
      const std::ptrdiff_t step = axis[1].step;
      return {read(element), read(element + step), read(element + 2 * step),
              read(element + 3 * step)};
    };
    if (is_built_among<PLUCK_BUILD_I8>(dtype)) {
      return four([&](const Byte* at) { return dequantized(load<std::int8_t>(at)); });
    }
    if (is_built_among<PLUCK_BUILD_F32>(dtype)) {
      return four([](const Byte* at) { return load<float>(at); });
    }
    return four([&](const Byte* at) { return value(at); });
  }
  float dequantized(std::int32_t element) const {
    return to_float(element - quantization.zero_point) * quantization.scale;
  }
  // `value`, through the sigmoid if these are logits.
  float score(const Byte* element) const;

  // The keys from the least number to the greatest.
  KeyRange numbers() const;
  // The keys of exactly those elements whose score exceeds `threshold`, which is not NaN.
  KeyRange passing(float threshold) const;

  const Byte* first;
  ScoreAxis axis[3];
  Quantization quantization;
  Dtype dtype;
  bool logits = false;

 private:
  PLUCK_COLD bool reject_quantization(Call& call, Name scale, Name zero_point) const;
};

PLUCK_FAST_INLINE bool Scores::read(Call& call, const TensorView& view, int rank, Name name,
                                    Quantization given, Name scale, Name zero_point) {
  quantization = given;
  if (!call.input(view, kScores, name)) return false;
  const int batch_axes = view.rank() - rank;
  if (PLUCK_UNLIKELY(batch_axes < 0)) return call.fail_rank(name, view.rank(), rank);
  for (int i = 0; i < batch_axes; ++i) {
    if (!call.same_size(view.shape()[i], 1, name, i)) return false;
  }
  const std::ptrdiff_t width = width_of(view);
  const std::ptrdiff_t* size = view.shape().begin() + batch_axes;
  const std::ptrdiff_t* stride = Access::strides(view) + batch_axes;
  for (ScoreAxis* own = axis; own != axis + rank; ++own) *own = {*size++, *stride++ * width};
  if (kWideRegisters && view.count() > INT32_MAX) {
    return call.fail(Error::shape_mismatch, name, view.count(), INT32_MAX);
  }
  first = bytes_of(view);
  dtype = view.dtype();
  const std::int32_t zero = quantization.zero_point;
  const bool suits = is_floating(dtype)
                         ? bits_of(quantization.scale) == kOneBits && zero == 0
                         : is_scale(quantization.scale) &&
                               zero == (dtype == Dtype::i8   ? static_cast<std::int8_t>(zero)
                                        : dtype == Dtype::u8 ? static_cast<std::uint8_t>(zero)
                                                             : static_cast<std::int16_t>(zero));
  return PLUCK_LIKELY(suits) || reject_quantization(call, scale, zero_point);
}

}  // namespace pluck::detail
