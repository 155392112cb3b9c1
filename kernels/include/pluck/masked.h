// SPDX-License-Identifier: Apache-2.0
/// @file
/// Selects and replaces elements by a mask, and removes consecutive duplicates.
///
/// The data may have any dtype, and values are copied bit for bit to an output of the same dtype. A
/// mask is a bool, u8 or i8 tensor, in which any nonzero element is true.
///
/// Where the size of the result depends on the data, the shape query returns the worst case. The
/// output buffer needs capacity only for the actual result, but capacity for the worst case saves a
/// counting pass. These kernels need no scratch memory. Their time is proportional to the number of
/// elements read and written.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Copies the elements of `data` where `mask` is true, in row-major order, like
/// `torch.masked_select`. The inputs are broadcast together, and `out` is 1-d.
Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out);
Shape masked_select_shape(const TensorView& data, const TensorView& mask);
ScratchSize masked_select_scratch(const TensorView& data, const TensorView& mask);

/// Copies the slices along `axis` where `mask` is true, like ONNX Compress. With `all_axes`, it
/// selects from the flattened data, and `out` is 1-d. `mask` must be 1-d and no longer than the
/// axis. Slices beyond its end are left out.
Error compress_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                   OptionalAxis axis, Output out);
Shape compress_shape(const TensorView& data, const TensorView& mask, OptionalAxis axis);
ScratchSize compress_scratch(const TensorView& data, const TensorView& mask, OptionalAxis axis);

/// Copies `data`, and replaces the elements where `mask` is true with consecutive elements of
/// `source`, like `torch.masked_scatter`. Both are taken in row-major order.
///
/// `mask` is broadcast to the shape of `data`. `source` may have any shape, but gives
/// `shape_mismatch` if it has fewer elements than there are true positions. In place, the call only
/// reads the mask and writes the updates.
/// @in_place out: data
Error masked_scatter_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                         const TensorView& source, Output out);
Shape masked_scatter_shape(const TensorView& data, const TensorView& mask,
                           const TensorView& source);
ScratchSize masked_scatter_scratch(const TensorView& data, const TensorView& mask,
                                   const TensorView& source);

/// Finds the runs of equal elements in the flattened `data`, and writes the first element and the
/// length of each run. Both outputs are 1-d. The dtype of `counts` must be able to hold the number
/// of elements.
///
/// -0 equals +0, all true bools are equal, and all NaNs are equal. PyTorch instead makes each NaN a
/// separate run.
Error unique_consecutive_out(KernelContext& ctx, const TensorView& data, Output values,
                             OptionalOutput counts = none);
/// Returns the shape of both outputs in the worst case, where no element repeats.
Shape unique_consecutive_shape(const TensorView& data);
ScratchSize unique_consecutive_scratch(const TensorView& data);

}  // namespace pluck
