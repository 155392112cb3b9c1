// C: views of the caller's memory: `pluck_view` to read, `pluck_tensor` to write. They own nothing,
// need no clean-up, and may be copied by assignment. Lengths count elements, not bytes: for an
// array, use the macros of <pluck/c/arrays.h>, which find its length.
#pragma once

#include <pluck/c/dtype.h>
#include <pluck/c/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

// These names carry the rank limit, so a program built with another one fails to link.
#define pluck_view_dense PLUCK_RANKED(pluck_view_dense_max_rank)
#define pluck_view_strided PLUCK_RANKED(pluck_view_strided_max_rank)
#define pluck_view_spec PLUCK_RANKED(pluck_view_spec_max_rank)
#define pluck_tensor_room PLUCK_RANKED(pluck_tensor_room_max_rank)
#define pluck_tensor_fixed PLUCK_RANKED(pluck_tensor_fixed_max_rank)
#define pluck_tensor_strided PLUCK_RANKED(pluck_tensor_strided_max_rank)

/// A read-only, strided view. It is opaque, and checked once, when it is made.
///
/// A view that cannot be made carries its error, has no elements, and passes the error on to the
/// views made from it and to the first kernel that gets it. Null data (unless the view is empty),
/// data not aligned for its dtype, elements outside the buffer, and more than PTRDIFF_MAX bytes
/// give PLUCK_ERROR_INVALID_TENSOR. So does a null pointer to a view, or a view that is all zeros.
typedef union pluck_view {
  unsigned char opaque[8 + (6 + 2 * PLUCK_MAX_RANK) * sizeof(void*)];
  void* alignment;
} pluck_view;

/// A writable view, of one of two kinds. *Room* is memory for a result of any shape that fits. A
/// *fixed* view must already have the result's shape, and may be strided.
typedef struct pluck_tensor {
  /// To read a tensor, or to ask for its shape, pass `&tensor.view`. Never assign to it.
  pluck_view view;
} pluck_tensor;

/// A buffer's `length`, which counts elements, if it is not known. Views over it cannot be
/// bounds-checked.
#define PLUCK_UNKNOWN_LENGTH SIZE_MAX

/// The start of the `length` elements at `data`, in row-major order.
pluck_view pluck_view_dense(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape);

/// A view whose first element is `offset` elements past `data`. Strides count elements, one for
/// each axis, and may be zero or negative.
pluck_view pluck_view_strided(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                              pluck_list strides, ptrdiff_t offset);

/// A dense view without data, for shape and scratch queries. Kernels refuse it unless it is empty.
pluck_view pluck_view_spec(pluck_dtype dtype, pluck_shape shape);

/// Room for `length` elements, which must be known. It starts with shape [0]; each kernel that
/// fills it shapes it densely, and it keeps its capacity.
pluck_tensor pluck_tensor_room(void* data, pluck_dtype dtype, size_t length);

/// Fixed views, made as `pluck_view_dense` and `pluck_view_strided` make theirs.
pluck_tensor pluck_tensor_fixed(void* data, pluck_dtype dtype, size_t length, pluck_shape shape);
pluck_tensor pluck_tensor_strided(void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                                  pluck_list strides, ptrdiff_t offset);

/// Why the view could not be made, or PLUCK_OK.
pluck_error pluck_view_error(const pluck_view* view);
pluck_dtype pluck_view_dtype(const pluck_view* view);
pluck_shape pluck_view_shape(const pluck_view* view);
int pluck_view_rank(const pluck_view* view);
/// The number of elements.
ptrdiff_t pluck_view_count(const pluck_view* view);
/// The size of `axis`, which may count from the end; 0 if there is no such axis.
ptrdiff_t pluck_view_size(const pluck_view* view, int axis);
/// The elements between neighbours along `axis`; 0 if there is no such axis or the view is empty.
ptrdiff_t pluck_view_stride(const pluck_view* view, int axis);
/// Whether the elements lie in row-major order without gaps.
bool pluck_view_is_dense(const pluck_view* view);
/// The address of the element whose coordinate is all zeros.
const void* pluck_view_data(const pluck_view* view);
void* pluck_tensor_data(const pluck_tensor* tensor);
bool pluck_tensor_is_room(const pluck_tensor* tensor);
/// The elements that a result may have: the room, or a fixed view's count.
ptrdiff_t pluck_tensor_capacity(const pluck_tensor* tensor);

// Views of views. They copy nothing, and those of a tensor are fixed. Axes may be negative, and
// count from the end; one outside the rank gives PLUCK_ERROR_INVALID_AXIS.

/// Axis i of the result is axis `order[i]`. A list of the wrong length gives
/// PLUCK_ERROR_INVALID_ARGUMENT.
pluck_view pluck_view_permute(const pluck_view* view, pluck_list order);
pluck_tensor pluck_tensor_permute(const pluck_tensor* tensor, pluck_list order);

/// The same elements in the same order. Gives PLUCK_ERROR_SHAPE_MISMATCH if the counts differ or no
/// strides can express it; a dense view always can.
pluck_view pluck_view_reshape(const pluck_view* view, pluck_shape shape);
pluck_tensor pluck_tensor_reshape(const pluck_tensor* tensor, pluck_shape shape);

/// `start:stop:step` as in Python: negative bounds count from the end, and bounds outside the axis
/// are clamped, so PTRDIFF_MAX and PTRDIFF_MIN run to its ends. A step of 0 gives
/// PLUCK_ERROR_INVALID_ARGUMENT.
pluck_view pluck_view_slice(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t stop,
                            ptrdiff_t step);
pluck_tensor pluck_tensor_slice(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                ptrdiff_t stop, ptrdiff_t step);

/// `length` positions from `start`. Gives PLUCK_ERROR_INDEX_OUT_OF_RANGE unless all lie in
/// [0, size).
pluck_view pluck_view_narrow(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t length);
pluck_tensor pluck_tensor_narrow(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                 ptrdiff_t length);

/// Position `index` of `axis`, without that axis. Gives PLUCK_ERROR_INDEX_OUT_OF_RANGE outside
/// [-size, size).
pluck_view pluck_view_select(const pluck_view* view, int axis, ptrdiff_t index);
pluck_tensor pluck_tensor_select(const pluck_tensor* tensor, int axis, ptrdiff_t index);

/// `axis` in reverse.
pluck_view pluck_view_flip(const pluck_view* view, int axis);
pluck_tensor pluck_tensor_flip(const pluck_tensor* tensor, int axis);

/// Without `axis`. Gives PLUCK_ERROR_SHAPE_MISMATCH unless its size is 1.
pluck_view pluck_view_squeeze(const pluck_view* view, int axis);
pluck_tensor pluck_tensor_squeeze(const pluck_tensor* tensor, int axis);

/// With a new axis of size 1, which is `axis` of the result.
pluck_view pluck_view_unsqueeze(const pluck_view* view, int axis);
pluck_tensor pluck_tensor_unsqueeze(const pluck_tensor* tensor, int axis);

/// Repeated to `shape` by NumPy's rule, or PLUCK_ERROR_SHAPE_MISMATCH. Kernels refuse to write to a
/// tensor that repeats an element.
pluck_view pluck_view_broadcast(const pluck_view* view, pluck_shape shape);
pluck_tensor pluck_tensor_broadcast(const pluck_tensor* tensor, pluck_shape shape);

#ifdef __cplusplus
}
#endif
