// The distinct elements or slices of a tensor.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>

namespace pluck {

struct UniqueOptions {
  /// Whether the result ascends, rather than keeping the order of first occurrence.
  bool sorted = true;

  constexpr UniqueOptions& set_sorted(bool value) {
    sorted = value;
    return *this;
  }
};

/// The distinct ones of the n slices along `axis`, compared lexicographically, or with `all_axes`
/// of the n elements, like ONNX Unique. Each has the bits of its first occurrence. -0 equals +0,
/// and all NaNs are one value, greater than +inf, where PyTorch keeps them apart.
///
/// The other outputs are 1-d, of any integer dtype: `first` is where each result first occurs,
/// `inverse` is the result that each of the n equals, and `counts` is how often each occurs.
/// Outputs need room only for what is found.
///
/// Needs n positions of scratch, or 2n unless `sorted`, and O(n log n) comparisons. For single
/// elements, the `best` scratch of `sort_out` makes it O(n). A position takes 4 bytes, or 8 if n
/// exceeds 2^31 - 1. The scratch may not overlap room that the largest result would use.
Error unique_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
                 OptionalOutput first = none, OptionalOutput inverse = none,
                 OptionalOutput counts = none, const UniqueOptions& options = {});
/// The shapes of the four outputs if all were distinct.
std::array<Shape, 4> unique_shape(const TensorView& data, OptionalAxis axis,
                                  const UniqueOptions& options = {});
ScratchSize unique_scratch(const TensorView& data, OptionalAxis axis,
                           const UniqueOptions& options = {});

}  // namespace pluck
