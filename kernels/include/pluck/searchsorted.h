// SPDX-License-Identifier: Apache-2.0
/// @file
/// Binary search in a sorted table.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Options for `searchsorted_out`.
struct SearchsortedOptions {
  /// If true, entries equal to the value are counted too, so the insertion point is after them.
  bool right = false;

  constexpr SearchsortedOptions& set_right(bool value) {
    right = value;
    return *this;
  }
};

/// Counts, for each value, the entries of `table` that are less than it, like `torch.searchsorted`
/// and `torch.bucketize`.
///
/// The last axis of the table, of size n, must be in the ascending order of `sort_out`: -0 equals
/// +0, and NaNs come last. The table is either 1-d, or has one row for each row of `values`. In
/// that case, the two inputs have the same shape except for the last axis. If the table is not
/// sorted, each result is some number in [0, n] that does not depend on the instruction set or the
/// threads.
///
/// Both inputs have the same dtype, which may be any. `indices` has the shape of `values`, and any
/// integer dtype that can hold n. Takes O(log n) time per value, and needs no scratch memory.
Error searchsorted_out(KernelContext& ctx, const TensorView& table, const TensorView& values,
                       Output indices, const SearchsortedOptions& options = {});
Shape searchsorted_shape(const TensorView& table, const TensorView& values,
                         const SearchsortedOptions& options = {});
ScratchSize searchsorted_scratch(const TensorView& table, const TensorView& values,
                                 const SearchsortedOptions& options = {});

}  // namespace pluck
