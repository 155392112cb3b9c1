// Top-k, sorting and order statistics. Data may have any dtype. -0 equals +0, all NaNs are equal
// and greater than +inf, and ties go to the lowest index in either direction. Values keep their
// exact bits. A call needs at least one of `values` and `indices`, which share one shape; indices
// go to any integer dtype that can hold n - 1, where n is the length of the axis.
//
// In the scratch formulas a position takes 4 bytes (8 if n exceeds 2^31 - 1), each array is rounded
// up to 8 bytes, and 7 more allow for alignment. Lines are split over threads; where a line uses
// scratch, each further `best` bytes in the context let one more thread work.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstddef>

namespace pluck {

struct TopkOptions {
  int axis = -1;
  /// Whether to take the greatest elements, rather than the least.
  bool largest = true;

  constexpr TopkOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
  constexpr TopkOptions& set_largest(bool value) {
    largest = value;
    return *this;
  }
};

/// The first `k` elements of the stable sort along the axis, best first, for 0 <= k <= n. Unlike
/// PyTorch's, the order of ties is defined. Takes O(n log k) time for each line.
///
/// Needs no scratch if `indices` is given, else k positions. For k over 16, `best` is 8k bytes.
Error topk_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, OptionalOutput values,
               OptionalOutput indices, const TopkOptions& options = {});
Shape topk_shape(const TensorView& data, std::ptrdiff_t k, const TopkOptions& options = {});
ScratchSize topk_scratch(const TensorView& data, std::ptrdiff_t k, Want want = Want::both,
                         const TopkOptions& options = {});

/// The `k` greatest of all elements that exceed `threshold`, best first, with their row-major
/// indices; fewer if fewer pass, and the 1-d outputs need room only for those. Elements and
/// threshold are compared as real numbers. A NaN never passes, and a NaN threshold or negative `k`
/// gives `invalid_argument`. Time and scratch are those of `topk_out` for min(k, n) of n elements.
Error topk_above_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, double threshold,
                     OptionalOutput values, OptionalOutput indices);
/// The shape if every element passed.
Shape topk_above_shape(const TensorView& data, std::ptrdiff_t k, double threshold);
ScratchSize topk_above_scratch(const TensorView& data, std::ptrdiff_t k, double threshold,
                               Want want = Want::both);

struct SortOptions {
  int axis = -1;
  bool descending = false;

  constexpr SortOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
  constexpr SortOptions& set_descending(bool value) {
    descending = value;
    return *this;
  }
};

/// A stable sort along the axis. `values` may be `data` itself.
///
/// Needs no scratch if `indices` is given, else n positions, and then takes O(n log n) time for
/// each line. With `best` scratch it is a radix sort in O(n): for n over 16, that is 16n bytes and
/// tables of 2 KiB, or of 16 KiB from n = 4096 on.
/// @in_place values: data
Error sort_out(KernelContext& ctx, const TensorView& data, OptionalOutput values,
               OptionalOutput indices, const SortOptions& options = {});
Shape sort_shape(const TensorView& data, const SortOptions& options = {});
ScratchSize sort_scratch(const TensorView& data, Want want = Want::both,
                         const SortOptions& options = {});

struct KthvalueOptions {
  int axis = -1;
  /// Whether the axis stays, with size 1.
  bool keepdims = false;

  constexpr KthvalueOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
  constexpr KthvalueOptions& set_keepdims(bool value) {
    keepdims = value;
    return *this;
  }
};

/// Entry `k` of the ascending stable sort along the axis, for 1 <= k <= n. PyTorch's `median` is
/// k = (n + 1) / 2. Takes O(n) time for each line, whatever the data, and needs no scratch.
Error kthvalue_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k,
                   OptionalOutput values, OptionalOutput indices,
                   const KthvalueOptions& options = {});
Shape kthvalue_shape(const TensorView& data, std::ptrdiff_t k, const KthvalueOptions& options = {});
ScratchSize kthvalue_scratch(const TensorView& data, std::ptrdiff_t k,
                             const KthvalueOptions& options = {});

}  // namespace pluck
