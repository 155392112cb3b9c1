// Where values belong in a sorted table.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

struct SearchsortedOptions {
  /// Whether entries equal to the value count too, so that it goes after them.
  bool right = false;

  constexpr SearchsortedOptions& set_right(bool value) {
    right = value;
    return *this;
  }
};

/// For each value, how many entries of `table` are less than it: `torch.searchsorted` and
/// `torch.bucketize`. The table ascends along its last axis, of size n, as `sort_out` leaves it:
/// -0 equals +0, and NaNs come last. It is 1-d, or has the rank of `values` and shares all but its
/// last size with them, each row serving that row of values. An unsorted table gives some number in
/// [0, n], whatever the instruction set or the threads.
///
/// Both inputs have one dtype, which may be any. `indices` gets the shape of `values`, and has any
/// integer dtype that can hold n. Takes O(log n) for each value, and needs no scratch.
Error searchsorted_out(KernelContext& ctx, const TensorView& table, const TensorView& values,
                       Output indices, const SearchsortedOptions& options = {});
Shape searchsorted_shape(const TensorView& table, const TensorView& values,
                         const SearchsortedOptions& options = {});
ScratchSize searchsorted_scratch(const TensorView& table, const TensorView& values,
                                 const SearchsortedOptions& options = {});

}  // namespace pluck
