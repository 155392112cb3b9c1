// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

namespace {

pluck_view as_view(const TensorView& view) { return hold<pluck_view>(view); }

// The views made from a tensor are made as any others, and are writable because it is.
const pluck_view* view_of(const pluck_tensor* tensor) {
  return tensor != nullptr ? &tensor->view : nullptr;
}

}  // namespace

pluck_view pluck_view_dense(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape) {
  return as_view(TensorView({data, static_cast<Dtype>(dtype), length}, from_c(shape)));
}

pluck_view pluck_view_strided(const void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                              pluck_list strides, ptrdiff_t offset) {
  return as_view(TensorView({data, static_cast<Dtype>(dtype), length}, from_c(shape),
                            from_c(strides), offset));
}

pluck_view pluck_view_spec(pluck_dtype dtype, pluck_shape shape) {
  return as_view(TensorView::spec(static_cast<Dtype>(dtype), from_c(shape)));
}

pluck_tensor pluck_tensor_room(void* data, pluck_dtype dtype, size_t length) {
  return {as_view(Tensor::room({data, static_cast<Dtype>(dtype), length}))};
}

pluck_tensor pluck_tensor_fixed(void* data, pluck_dtype dtype, size_t length, pluck_shape shape) {
  return {pluck_view_dense(data, dtype, length, shape)};
}

pluck_tensor pluck_tensor_strided(void* data, pluck_dtype dtype, size_t length, pluck_shape shape,
                                  pluck_list strides, ptrdiff_t offset) {
  return {pluck_view_strided(data, dtype, length, shape, strides, offset)};
}

pluck_error pluck_view_error(const pluck_view* view) {
  return static_cast<pluck_error>(checked(view).error());
}
pluck_dtype pluck_view_dtype(const pluck_view* view) {
  return static_cast<pluck_dtype>(checked(view).dtype());
}
pluck_shape pluck_view_shape(const pluck_view* view) { return to_c(checked(view).shape()); }
int pluck_view_rank(const pluck_view* view) { return checked(view).rank(); }
ptrdiff_t pluck_view_count(const pluck_view* view) { return checked(view).count(); }
ptrdiff_t pluck_view_size(const pluck_view* view, int axis) { return checked(view).size(axis); }
ptrdiff_t pluck_view_stride(const pluck_view* view, int axis) { return checked(view).stride(axis); }
bool pluck_view_is_dense(const pluck_view* view) { return checked(view).is_dense(); }
const void* pluck_view_data(const pluck_view* view) { return checked(view).data(); }
void* pluck_tensor_data(const pluck_tensor* tensor) { return checked(view_of(tensor)).data(); }
bool pluck_tensor_is_room(const pluck_tensor* tensor) { return checked(view_of(tensor)).is_room(); }
ptrdiff_t pluck_tensor_capacity(const pluck_tensor* tensor) {
  return checked(view_of(tensor)).capacity();
}

pluck_view pluck_view_permute(const pluck_view* view, pluck_list order) {
  return as_view(checked(view).permute(from_c(order)));
}
pluck_tensor pluck_tensor_permute(const pluck_tensor* tensor, pluck_list order) {
  return {pluck_view_permute(view_of(tensor), order)};
}

pluck_view pluck_view_reshape(const pluck_view* view, pluck_shape shape) {
  return as_view(checked(view).reshape(from_c(shape)));
}
pluck_tensor pluck_tensor_reshape(const pluck_tensor* tensor, pluck_shape shape) {
  return {pluck_view_reshape(view_of(tensor), shape)};
}

pluck_view pluck_view_slice(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t stop,
                            ptrdiff_t step) {
  return as_view(checked(view).slice(axis, start, stop, step));
}
pluck_tensor pluck_tensor_slice(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                ptrdiff_t stop, ptrdiff_t step) {
  return {pluck_view_slice(view_of(tensor), axis, start, stop, step)};
}

pluck_view pluck_view_narrow(const pluck_view* view, int axis, ptrdiff_t start, ptrdiff_t length) {
  return as_view(checked(view).narrow(axis, start, length));
}
pluck_tensor pluck_tensor_narrow(const pluck_tensor* tensor, int axis, ptrdiff_t start,
                                 ptrdiff_t length) {
  return {pluck_view_narrow(view_of(tensor), axis, start, length)};
}

pluck_view pluck_view_select(const pluck_view* view, int axis, ptrdiff_t index) {
  return as_view(checked(view).select(axis, index));
}
pluck_tensor pluck_tensor_select(const pluck_tensor* tensor, int axis, ptrdiff_t index) {
  return {pluck_view_select(view_of(tensor), axis, index)};
}

pluck_view pluck_view_flip(const pluck_view* view, int axis) {
  return as_view(checked(view).flip(axis));
}
pluck_tensor pluck_tensor_flip(const pluck_tensor* tensor, int axis) {
  return {pluck_view_flip(view_of(tensor), axis)};
}

pluck_view pluck_view_squeeze(const pluck_view* view, int axis) {
  return as_view(checked(view).squeeze(axis));
}
pluck_tensor pluck_tensor_squeeze(const pluck_tensor* tensor, int axis) {
  return {pluck_view_squeeze(view_of(tensor), axis)};
}

pluck_view pluck_view_unsqueeze(const pluck_view* view, int axis) {
  return as_view(checked(view).unsqueeze(axis));
}
pluck_tensor pluck_tensor_unsqueeze(const pluck_tensor* tensor, int axis) {
  return {pluck_view_unsqueeze(view_of(tensor), axis)};
}

pluck_view pluck_view_broadcast(const pluck_view* view, pluck_shape shape) {
  return as_view(checked(view).broadcast(from_c(shape)));
}
pluck_tensor pluck_tensor_broadcast(const pluck_tensor* tensor, pluck_shape shape) {
  return {pluck_view_broadcast(view_of(tensor), shape)};
}
