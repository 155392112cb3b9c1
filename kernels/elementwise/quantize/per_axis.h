// SPDX-License-Identifier: Apache-2.0
// What the loops of `quantize` and `dequantize` share: a scale and a zero point, which may differ
// for each position along an axis.
#pragma once

#include <pluck/quantize.h>

#include "kernels/common/map_loop.h"
#include "runtime/call.h"

namespace pluck::detail {

struct Scaling {
  Quantization quantization;
  // Of the side that has floats, and of the list of zero points.
  Dtype floats;
  Dtype zero_points;
  Rounding rounding;
};

// A u32 wraps.
inline std::int32_t zero_point_at(std::uintptr_t entry, Dtype dtype) {
  if (dtype >= Dtype::i32) return load_at<std::int32_t>(entry);
  if (dtype == Dtype::i8) return load_at<std::int8_t>(entry);
  if (dtype == Dtype::u8) return load_at<std::uint8_t>(entry);
  return dtype == Dtype::i16 ? load_at<std::int16_t>(entry) : load_at<std::uint16_t>(entry);
}

// If a block has the operands 2 and 3, they hold each row's scale and zero point.
struct ScalingOp : MapOp<Scaling> {
  void start_row(const MapBlock& block, std::ptrdiff_t row) {
    if (block.address[2] == 0) return;
    given.quantization.scale = load_at<float>(block.at(2, row));
    if (block.address[3] == 0) return;
    given.quantization.zero_point = zero_point_at(block.at(3, row), given.zero_points);
  }
};

// Checks the axis and the two lists against `data`, and sets `axis` to the non-negative axis.
bool plan_per_axis(Call& call, const TensorView& data, const AxisQuantization& along, int& axis);

struct PerAxis {
  Scaling scaling;
  // A loop of a `ScalingOp`; and one that takes a scale for each element and no zero point, or
  // null.
  MapLoop by_rows;
  MapLoop by_elements;
  int axis;
  // Null if they are all 0.
  const TensorView* zero_points;
};

// Checks the values in the lists, for integers of `dtype`, and notes the zero points in `job`.
bool check_entries(Call& call, const AxisQuantization& along, Dtype dtype, PerAxis& job);

void convert_per_axis(const KernelContext& ctx, const TensorView& data,
                      const AxisQuantization& along, const PerAxis& job, const Tensor& out);

}  // namespace pluck::detail
