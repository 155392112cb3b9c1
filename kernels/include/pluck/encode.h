// SPDX-License-Identifier: Apache-2.0
/// @file
/// Converts indices to one-hot vectors, histograms, coordinates and flat positions.
///
/// Indices may have any integer dtype. These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <cstddef>

namespace pluck {

/// Expands each index into a one-hot vector of `depth` elements, along the new axis `axis` of
/// `out`. The vector holds `values[1]` at the index, and `values[0]` elsewhere. `values` has shape
/// [2] and the dtype of `out`.
///
/// A skipped index gives a vector of only `values[0]`, so with `OutOfRange::skip` this is ONNX
/// OneHot.
/// @size depth
Error one_hot_out(KernelContext& ctx, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int axis, Output out, const IndexOptions& options = {});
Shape one_hot_shape(const TensorView& indices, const TensorView& values, std::ptrdiff_t depth,
                    int axis, const IndexOptions& options = {});
ScratchSize one_hot_scratch(const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int axis, const IndexOptions& options = {});

/// Counts how often each value in [0, size) occurs in `indices`. `counts` has shape [size], and an
/// integer dtype that can hold the number of indices. Unlike in `torch.bincount`, the size is
/// given, and negative indices count from the end unless the options forbid it.
/// @size size
Error bincount_out(KernelContext& ctx, const TensorView& indices, std::ptrdiff_t size,
                   Output counts, const IndexOptions& options = {});
Shape bincount_shape(const TensorView& indices, std::ptrdiff_t size,
                     const IndexOptions& options = {});
ScratchSize bincount_scratch(const TensorView& indices, std::ptrdiff_t size,
                             const IndexOptions& options = {});

/// Converts row-major positions in `shape` to coordinates. The coordinates lie along a new last
/// axis with one element per entry of `shape`, whereas NumPy returns a tuple of arrays.
///
/// A negative position is out of range. The product of `shape` may be up to INT64_MAX, even on a
/// 32-bit core. The dtype of `coordinates` must be able to hold the largest size minus one.
Error unravel_index_out(KernelContext& ctx, const TensorView& flat, const IntList& shape,
                        Output coordinates);
Shape unravel_index_shape(const TensorView& flat, const IntList& shape);
ScratchSize unravel_index_scratch(const TensorView& flat, const IntList& shape);

/// Converts coordinates to row-major positions in `shape`, like NumPy's `ravel_multi_index`. The
/// last axis of `coordinates` has one element per entry of `shape`. The dtype of `flat` must be
/// able to hold the product of `shape` minus one.
Error ravel_index_out(KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
                      Output flat);
Shape ravel_index_shape(const TensorView& coordinates, const IntList& shape);
ScratchSize ravel_index_scratch(const TensorView& coordinates, const IntList& shape);

}  // namespace pluck
