// SPDX-License-Identifier: Apache-2.0
/// @file
/// Top-k selection, sorting and order statistics.
///
/// The data may have any dtype. -0 equals +0, and all NaNs are equal to each other and greater than
/// +inf. Ties go to the lowest index, in both ascending and descending order. Values are copied bit
/// for bit.
///
/// A call needs at least one of the outputs `values` and `indices`, and both have the same shape.
/// `indices` may have any integer dtype that can hold n - 1, where n is the size of the axis.
///
/// In the scratch sizes below, a "position" takes 4 bytes, or 8 if n exceeds 2^31 - 1. Each array
/// is rounded up to a multiple of 8 bytes, and 7 bytes are added for alignment. With an executor,
/// the slices along the axis are divided among threads. If the kernel uses scratch memory, each
/// additional `best` bytes in the context let one more thread work.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstddef>

namespace pluck {

/// Options for `topk_out`.
struct TopkOptions {
  /// The axis to select along.
  int axis = -1;
  /// If true, selects the largest elements. Otherwise it selects the smallest.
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

/// Selects the `k` largest or smallest elements along an axis, best first. `k` must be in [0, n].
/// The result is the start of a stable sort, so unlike in PyTorch the order of ties is defined.
/// Takes O(n log k) time per slice.
///
/// Needs no scratch memory if `indices` is given, and k positions otherwise. If k exceeds 16, the
/// `best` scratch size is `8 * k` bytes.
Error topk_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, OptionalOutput values,
               OptionalOutput indices, const TopkOptions& options = {});
Shape topk_shape(const TensorView& data, std::ptrdiff_t k, const TopkOptions& options = {});
ScratchSize topk_scratch(const TensorView& data, std::ptrdiff_t k, Want want = Want::both,
                         const TopkOptions& options = {});

/// Selects up to `k` of the largest elements of the whole tensor that exceed `threshold`, best
/// first, with their row-major indices. The outputs are 1-d, and need capacity only for the
/// elements that are selected.
///
/// Elements are compared with the threshold exactly, and NaN never passes. A NaN threshold or a
/// negative `k` gives `invalid_argument`. Time and scratch memory are those of `topk_out` when it
/// selects min(k, n) of n elements.
Error topk_above_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, double threshold,
                     OptionalOutput values, OptionalOutput indices);
/// Returns the shape of the outputs in the worst case, where every element exceeds the threshold.
Shape topk_above_shape(const TensorView& data, std::ptrdiff_t k, double threshold);
ScratchSize topk_above_scratch(const TensorView& data, std::ptrdiff_t k, double threshold,
                               Want want = Want::both);

/// Options for `sort_out`.
struct SortOptions {
  /// The axis to sort along.
  int axis = -1;
  /// If true, the largest element comes first.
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

/// Sorts along an axis. The sort is stable.
///
/// Needs no scratch memory if `indices` is given, and n positions otherwise. With only that much,
/// it takes O(n log n) time per slice. With the `best` scratch size, it uses an O(n) radix sort. If
/// n exceeds 16, that size is `16 * n` bytes plus 2 KiB for tables, or plus 16 KiB if n is 4096 or
/// more.
/// @in_place values: data
Error sort_out(KernelContext& ctx, const TensorView& data, OptionalOutput values,
               OptionalOutput indices, const SortOptions& options = {});
Shape sort_shape(const TensorView& data, const SortOptions& options = {});
ScratchSize sort_scratch(const TensorView& data, Want want = Want::both,
                         const SortOptions& options = {});

/// Options for `kthvalue_out`.
struct KthvalueOptions {
  /// The axis to select along.
  int axis = -1;
  /// If true, the reduced axis is kept with size 1.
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

/// Finds the k-th smallest element along an axis: entry `k` of a stable ascending sort, counting
/// from 1. `k` must be in [1, n]. For PyTorch's `median`, use `k = (n + 1) / 2`. Takes O(n) time
/// per slice for any data, and needs no scratch memory.
Error kthvalue_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k,
                   OptionalOutput values, OptionalOutput indices,
                   const KthvalueOptions& options = {});
Shape kthvalue_shape(const TensorView& data, std::ptrdiff_t k, const KthvalueOptions& options = {});
ScratchSize kthvalue_scratch(const TensorView& data, std::ptrdiff_t k,
                             const KthvalueOptions& options = {});

}  // namespace pluck
