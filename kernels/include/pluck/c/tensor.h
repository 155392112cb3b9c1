// SPDX-License-Identifier: Apache-2.0
/// @file
/// Views of your memory, for C: `pluck_view` for reading and `pluck_tensor` for writing.
///
/// Views own nothing, need no cleanup, and can be copied by assignment. Lengths count elements, not
/// bytes. For an array, prefer the macros in `<pluck/c/arrays.h>`, which work out its length.
///
/// The functions that derive one view from another copy no data, and those for a `pluck_tensor`
/// return a tensor with a fixed shape. A negative axis counts from the end. An axis that is out of
/// range gives PLUCK_ERROR_INVALID_AXIS.
#pragma once

#include <pluck/c/dtype.h>
#include <pluck/c/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

// These symbols include PLUCK_MAX_RANK, so a program built with a different value fails to link.
#define pluck_view_dense PLUCK_RANKED(pluck_view_dense_max_rank)
#define pluck_view_strided PLUCK_RANKED(pluck_view_strided_max_rank)
#define pluck_view_spec PLUCK_RANKED(pluck_view_spec_max_rank)
#define pluck_tensor_room PLUCK_RANKED(pluck_tensor_room_max_rank)
#define pluck_tensor_fixed PLUCK_RANKED(pluck_tensor_fixed_max_rank)
#define pluck_tensor_strided PLUCK_RANKED(pluck_tensor_strided_max_rank)

/// A read-only, strided view of a buffer. It is opaque, and is validated once, when it is created.
///
/// A view that fails validation carries an error and has no elements. It passes the error on to
/// views derived from it, and to the first kernel that receives it. The error is
/// PLUCK_ERROR_INVALID_TENSOR in these cases:
///
/// - The data pointer is null, and the view is not empty.
/// - The data is not aligned for its dtype.
/// - An element is outside the buffer.
/// - The elements total more than PTRDIFF_MAX bytes.
/// - The pointer to the view is null, or the view is all zeros.
typedef union pluck_view {
  unsigned char opaque[8 + (6 + 2 * PLUCK_MAX_RANK) * sizeof(void*)];
  void* alignment;
} pluck_view;

/// A writable view, which kernels use as an output. There are two kinds:
///
/// - `pluck_tensor_room` creates an empty output over a buffer. The kernel sets its shape, and any
///   result that fits in the buffer is accepted.
/// - `pluck_tensor_fixed` and `pluck_tensor_strided` create an output that must already have the
///   result's shape.
typedef struct pluck_tensor {
  /// Pass `&tensor.view` to read the tensor or to get its shape. Never assign to this field.
  pluck_view view;
} pluck_tensor;

/// Pass this as `length` if a buffer's length is not known. Views of such a buffer cannot be
/// bounds-checked.
#define PLUCK_UNKNOWN_LENGTH SIZE_MAX

/// Creates a contiguous, row-major view of the start of the `length` elements at `data`.
pluck_view pluck_view_dense(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape);

/// Creates a strided view whose first element is `offset` elements after `data`. There is one
/// stride per axis. Strides count elements, and may be zero or negative.
pluck_view pluck_view_strided(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                              pluck_list strides, ptrdiff_t offset);

/// Creates a contiguous view without data, for shape and scratch queries. Kernels reject it unless
/// it is empty.
pluck_view pluck_view_spec(pluck_dtype dtype, pluck_shape shape);

/// Creates an empty output over the `length` elements at `data`. The length must be known, and
/// becomes the tensor's capacity. The shape starts as [0]. Each kernel that writes the tensor gives
/// it the result's shape, stored contiguously. The capacity stays the same, so the tensor can be
/// reused.
pluck_tensor pluck_tensor_room(void* data, pluck_dtype dtype, size_t length);

/// Creates a contiguous output with a fixed shape. The arguments are those of `pluck_view_dense`.
pluck_tensor pluck_tensor_fixed(void* data, pluck_dtype dtype, size_t length, pluck_shape shape);
/// Creates a strided output with a fixed shape. The arguments are those of `pluck_view_strided`.
pluck_tensor pluck_tensor_strided(void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                                  pluck_list strides, ptrdiff_t offset);

/// Returns the error that the view carries, or PLUCK_OK.
pluck_error pluck_view_error(const pluck_view* view);
/// Returns the element type.
pluck_dtype pluck_view_dtype(const pluck_view* view);
/// Returns the sizes of the axes.
pluck_shape pluck_view_shape(const pluck_view* view);
/// Returns the number of axes.
int pluck_view_rank(const pluck_view* view);
/// Returns the number of elements.
ptrdiff_t pluck_view_count(const pluck_view* view);
/// Returns the size of `axis`, or 0 if there is no such axis.
ptrdiff_t pluck_view_size(const pluck_view* view, int axis);
/// Returns the distance between consecutive positions of `axis`, in elements. Returns 0 if there is
/// no such axis or the view is empty.
ptrdiff_t pluck_view_stride(const pluck_view* view, int axis);
/// Returns whether the view is contiguous: its elements are in row-major order without gaps.
bool pluck_view_is_dense(const pluck_view* view);
/// Returns the address of the element whose coordinate is all zeros.
const void* pluck_view_data(const pluck_view* view);
/// Returns the writable address of the element whose coordinate is all zeros.
void* pluck_tensor_data(const pluck_tensor* tensor);
/// Returns whether the tensor was created by `pluck_tensor_room`, so that kernels set its shape.
bool pluck_tensor_is_room(const pluck_tensor* tensor);
/// Returns how many elements a result may have: the buffer's length, or the element count if the
/// shape is fixed.
ptrdiff_t pluck_tensor_capacity(const pluck_tensor* tensor);

/// Returns a view with reordered axes: its axis i is axis `order[i]` of `view`. A list of the wrong
/// length gives PLUCK_ERROR_INVALID_ARGUMENT.
pluck_view pluck_view_permute(const pluck_view* view, pluck_list order);
/// `pluck_view_permute` for a writable tensor.
pluck_tensor pluck_tensor_permute(const pluck_tensor* tensor, pluck_list order);

/// Returns a view of the same elements, in the same order, with a new shape. It gives
/// PLUCK_ERROR_SHAPE_MISMATCH if the element counts differ or if the new shape would need a copy. A
/// contiguous view never needs one.
pluck_view pluck_view_reshape(const pluck_view* view, pluck_shape shape);
/// `pluck_view_reshape` for a writable tensor.
pluck_tensor pluck_tensor_reshape(const pluck_tensor* tensor, pluck_shape shape);

/// Returns the slice `start:stop:step` of `axis`, as in Python. Negative bounds count from the end.
/// Bounds outside the axis are clamped, so PTRDIFF_MAX and PTRDIFF_MIN reach its ends. A step of 0
/// gives PLUCK_ERROR_INVALID_ARGUMENT.
pluck_view pluck_view_slice(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t stop,
                            ptrdiff_t step);
/// `pluck_view_slice` for a writable tensor.
pluck_tensor pluck_tensor_slice(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                ptrdiff_t stop, ptrdiff_t step);

/// Returns `length` positions of `axis`, from `start` on. It gives PLUCK_ERROR_INDEX_OUT_OF_RANGE
/// unless they are all in [0, size).
pluck_view pluck_view_narrow(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t length);
/// `pluck_view_narrow` for a writable tensor.
pluck_tensor pluck_tensor_narrow(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                 ptrdiff_t length);

/// Returns position `index` of `axis`, and removes that axis. It gives
/// PLUCK_ERROR_INDEX_OUT_OF_RANGE unless `index` is in [-size, size).
pluck_view pluck_view_select(const pluck_view* view, int axis, ptrdiff_t index);
/// `pluck_view_select` for a writable tensor.
pluck_tensor pluck_tensor_select(const pluck_tensor* tensor, int axis, ptrdiff_t index);

/// Returns a view with `axis` reversed.
pluck_view pluck_view_flip(const pluck_view* view, int axis);
/// `pluck_view_flip` for a writable tensor.
pluck_tensor pluck_tensor_flip(const pluck_tensor* tensor, int axis);

/// Returns a view without `axis`. It gives PLUCK_ERROR_SHAPE_MISMATCH unless that axis has size 1.
pluck_view pluck_view_squeeze(const pluck_view* view, int axis);
/// `pluck_view_squeeze` for a writable tensor.
pluck_tensor pluck_tensor_squeeze(const pluck_tensor* tensor, int axis);

/// Returns a view with a new axis of size 1, which is axis number `axis` of the result.
pluck_view pluck_view_unsqueeze(const pluck_view* view, int axis);
/// `pluck_view_unsqueeze` for a writable tensor.
pluck_tensor pluck_tensor_unsqueeze(const pluck_tensor* tensor, int axis);

/// Returns the view broadcast to `shape` by NumPy's rules. It gives PLUCK_ERROR_SHAPE_MISMATCH if
/// that is not possible.
pluck_view pluck_view_broadcast(const pluck_view* view, pluck_shape shape);
/// `pluck_view_broadcast` for a writable tensor. Kernels reject the result as an output if it
/// repeats an element.
pluck_tensor pluck_tensor_broadcast(const pluck_tensor* tensor, pluck_shape shape);

#ifdef __cplusplus
}
#endif
