// SPDX-License-Identifier: Apache-2.0
/// @file
/// Finds the distinct elements or slices of a tensor.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>

namespace pluck {

/// Options for `unique_out`.
struct UniqueOptions {
  /// If true, the result is in ascending order. Otherwise it is in order of first occurrence.
  bool sorted = true;

  constexpr UniqueOptions& set_sorted(bool value) {
    sorted = value;
    return *this;
  }
};

/// Finds the distinct slices along `axis`, like ONNX Unique. Slices are compared lexicographically.
/// With `all_axes`, it finds the distinct elements instead. Each result is a bit-for-bit copy of
/// its first occurrence. -0 equals +0. All NaNs count as one value that is greater than +inf,
/// whereas PyTorch keeps them separate.
///
/// The other outputs are 1-d, and may have any integer dtype. All outputs need capacity only for
/// what is found.
///
/// - `first` is the index at which each result first occurs.
/// - `inverse` is, for each of the n slices or elements of `data`, the index of the result that it
///   equals.
/// - `counts` is the number of times that each result occurs.
///
/// Makes O(n log n) comparisons. Needs scratch memory for n positions, or for 2n if `sorted` is
/// false. A position takes 4 bytes, or 8 if n exceeds 2^31 - 1. For single elements, the `best`
/// scratch size of `sort_out` reduces the time to O(n). The scratch memory must not overlap the
/// part of an output buffer that the largest possible result would use.
Error unique_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
                 OptionalOutput first = none, OptionalOutput inverse = none,
                 OptionalOutput counts = none, const UniqueOptions& options = {});
/// Returns the shapes of the four outputs in the worst case, where all slices or elements are
/// distinct.
std::array<Shape, 4> unique_shape(const TensorView& data, OptionalAxis axis,
                                  const UniqueOptions& options = {});
ScratchSize unique_scratch(const TensorView& data, OptionalAxis axis,
                           const UniqueOptions& options = {});

}  // namespace pluck
