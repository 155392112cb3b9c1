// Running sums.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

struct CumsumOptions {
  /// Whether each sum leaves out its own element, so that the first is zero.
  bool exclusive = false;
  /// Whether the sums run from the end of the axis.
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

/// The running sums along `axis`, from +0, in the shape of `data`: ONNX's CumSum.
///
/// Integers and bools sum, wrapping, in the dtype of `out`, which may be any integer dtype that
/// is built, for data or for indices. Floats keep their dtype, and are added one at a
/// time in order, so that every target gives the same bits. f16 and bf16 sum in f32, and each
/// result is rounded from that. The error of an f32 sum therefore grows with the axis: after
/// 131,072 terms it can be 0.1% from PyTorch's, which sums in f64.
///
/// `out` may be `data` itself. Needs no scratch.
/// @in_place out: data
Error cumsum_out(KernelContext& ctx, const TensorView& data, int axis, Output out,
                 const CumsumOptions& options = {});
Shape cumsum_shape(const TensorView& data, int axis, const CumsumOptions& options = {});
ScratchSize cumsum_scratch(const TensorView& data, int axis, const CumsumOptions& options = {});

}  // namespace pluck
