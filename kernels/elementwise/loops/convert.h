// SPDX-License-Identifier: Apache-2.0
// The loops from one dtype to another. Results are the same on every path.
#pragma once

#include "kernels/common/map.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// The parameters of all these loops. A conversion goes by way of f32, so that each dtype needs a
// loop to it and one from it, rather than one for each other dtype.
struct Conversion {
  // The loop for the whole conversion: a step by itself if the other side is f32.
  MapLoop loop() const;

  // Null for a side that is f32.
  MapLoop to_f32;
  MapLoop from_f32;
  Dtype from;
  Dtype to;
};

// To f32 from f16 or bf16, and back. Both are null for f32.
MapLoop widen_half_loop(Dtype from);
MapLoop round_to_half_loop(Dtype to);

// To f32 from bool, f16, bf16, a short integer or i32; null for f32.
MapLoop to_f32_loop(Isa isa, Dtype from);

// From f32 to a short integer or i32, as `cast_out` says.
MapLoop truncate_loop(Isa isa, Dtype to);

// From bool or an integer to an integer of `to_width` bytes, wrapping. Unless it is from bool, the
// widths differ.
MapLoop resize_loop(Isa isa, Dtype from, std::ptrdiff_t to_width);

}  // namespace pluck::detail
