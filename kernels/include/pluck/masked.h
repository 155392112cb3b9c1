// Moving the elements that a mask picks, and dropping repeats. Data may have any dtype, which the
// values written share, bit for bit. A mask is bool, u8 or i8, and true wherever it is not zero.
//
// Where the result's size depends on the data, `out` needs room only for what is found, and the
// shape query gives the worst case. Room for that saves a counting pass. None of these kernels
// needs scratch, and each takes time in proportion to the elements that it reads and writes.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// The elements of `data` where `mask` is true, in row-major order, like `torch.masked_select`.
/// The two broadcast together, and `out` is 1-d.
Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out);
Shape masked_select_shape(const TensorView& data, const TensorView& mask);
ScratchSize masked_select_scratch(const TensorView& data, const TensorView& mask);

/// The slices along `axis` where `mask` is true, like ONNX Compress. With `all_axes` it picks from
/// the flattened data, and `out` is 1-d. `mask` is 1-d and no longer than the axis; slices past its
/// end are left out.
Error compress_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                   OptionalAxis axis, Output out);
Shape compress_shape(const TensorView& data, const TensorView& mask, OptionalAxis axis);
ScratchSize compress_scratch(const TensorView& data, const TensorView& mask, OptionalAxis axis);

/// A copy of `data` whose places where `mask` is true take the elements of `source`, both in
/// row-major order, like `torch.masked_scatter`. `mask` broadcasts to `data`. `source` may have any
/// shape; fewer elements than true places give `shape_mismatch`. `out` may be `data` itself, and
/// the call then costs only its mask and its updates.
/// @in_place out: data
Error masked_scatter_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                         const TensorView& source, Output out);
Shape masked_scatter_shape(const TensorView& data, const TensorView& mask,
                           const TensorView& source);
ScratchSize masked_scatter_scratch(const TensorView& data, const TensorView& mask,
                                   const TensorView& source);

/// The first element of each run of equal elements in the flattened `data`, and the length of each
/// run; both are 1-d. -0 equals +0, all true bools are equal, and so are all NaNs (in PyTorch, each
/// NaN is a run of its own). The dtype of `counts` must be able to hold the number of elements.
Error unique_consecutive_out(KernelContext& ctx, const TensorView& data, Output values,
                             OptionalOutput counts = none);
/// The shape of both outputs, as if no element repeated.
Shape unique_consecutive_shape(const TensorView& data);
ScratchSize unique_consecutive_scratch(const TensorView& data);

}  // namespace pluck
