// SPDX-License-Identifier: Apache-2.0
/// @file
/// Cumulative sums.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Options for `cumsum_out`.
struct CumsumOptions {
  /// If true, each sum excludes its own element, so the first sum is zero.
  bool exclusive = false;
  /// If true, the sums start from the end of the axis.
  bool reverse = false;

  constexpr CumsumOptions& set_exclusive(bool value) {
    exclusive = value;
    return *this;
  }
  constexpr CumsumOptions& set_reverse(bool value) {
    reverse = value;
    return *this;
  }
};

/// Computes the cumulative sums along `axis`, starting from +0, like ONNX CumSum. `out` has the
/// shape of `data`.
///
/// Integers and bools are summed in the dtype of `out`, and wrap around on overflow. That may be
/// any integer dtype that the build supports, for data or for indices.
///
/// Floats keep their dtype. They are added one at a time, in order, so every target gives the same
/// bits. f16 and bf16 are summed in f32, and each result is rounded from that sum. The error of an
/// f32 sum grows with the length of the axis: after 131,072 terms it can differ by 0.1% from
/// PyTorch, which sums in f64.
///
/// Needs no scratch memory.
/// @in_place out: data
Error cumsum_out(KernelContext& ctx, const TensorView& data, int axis, Output out,
                 const CumsumOptions& options = {});
Shape cumsum_shape(const TensorView& data, int axis, const CumsumOptions& options = {});
ScratchSize cumsum_scratch(const TensorView& data, int axis, const CumsumOptions& options = {});

}  // namespace pluck
