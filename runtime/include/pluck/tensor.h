// SPDX-License-Identifier: Apache-2.0
/// @file
/// Views of your memory: `TensorView` for reading and `Tensor` for writing.
#pragma once

#include <pluck/buffer.h>
#include <pluck/dtype.h>
#include <pluck/error.h>
#include <pluck/lifetime.h>
#include <pluck/shape.h>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace pluck {

/// The start or stop of a slice. `std::nullopt` or `{}` extends the slice to that end of the axis.
using SliceBound = std::optional<std::ptrdiff_t>;

inline namespace PLUCK_RANK_NAMESPACE {

/// A read-only, strided view of a buffer. It is validated once, when it is created. It owns
/// nothing: the elements must outlive it, but the `Buffer`, `Shape` or view that it was created
/// from need not.
///
/// A view that fails validation carries an error and has no elements. It passes the error on to
/// views derived from it, and to the first kernel that receives it, whose `Failure` has the
/// details. The error is `invalid_tensor` in these cases:
///
/// - The data pointer is null, and the view is not empty.
/// - The data is not aligned for its dtype.
/// - An element is outside the buffer.
/// - The elements total more than PTRDIFF_MAX bytes, even if they are broadcast.
///
/// A negative axis counts from the end. An axis that is out of range gives `invalid_axis`.
class TensorView {
 public:
  /// Creates a view that carries `invalid_tensor` until another view is assigned to it.
  TensorView() = default;

  /// Creates a contiguous, row-major view of the start of `buffer`.
  TensorView(const ConstBuffer& buffer, const Shape& shape);

  /// Creates a strided view whose first element is `offset` elements into `buffer`. There is one
  /// stride per axis. Strides count elements, and may be zero or negative.
  TensorView(const ConstBuffer& buffer, const Shape& shape, const IntList& strides,
             std::ptrdiff_t offset = 0);

  /// Creates a contiguous view without data, for shape and scratch queries. Kernels reject it
  /// unless it is empty.
  static TensorView spec(Dtype dtype, const Shape& shape);

  /// Returns the error that the view carries, or `Error::ok`.
  Error error() const { return shape_.error(); }
  /// Returns whether the view is valid.
  bool ok() const { return shape_.ok(); }

  /// Returns the element type.
  Dtype dtype() const { return dtype_; }
  /// Returns the sizes of the axes.
  const Shape& shape() const PLUCK_LIFETIME_BOUND { return shape_; }
  /// Returns the number of axes.
  int rank() const { return shape_.rank(); }
  /// Returns the number of elements.
  std::ptrdiff_t count() const { return shape_.count(); }
  /// Returns the size of `axis`, or 0 if there is no such axis.
  std::ptrdiff_t size(int axis) const { return entry(shape_.begin(), axis); }
  /// Returns the distance between consecutive positions of `axis`, in elements. Returns 0 if there
  /// is no such axis or the view is empty. For an axis of size 1, the result may differ from the
  /// stride that was given.
  std::ptrdiff_t stride(int axis) const { return entry(strides_, axis); }
  /// Returns whether the view is contiguous: its elements are in row-major order without gaps.
  bool is_dense() const { return dense_; }
  /// Returns the address of the element whose coordinate is all zeros.
  const void* data() const { return data_; }
  /// Returns `data()` as a pointer to `T`, or null if the dtype is not that of `T`.
  template <class T>
  const T* data_as() const {
    return dtype_ == dtype_of<T>() ? static_cast<const T*>(data()) : nullptr;
  }

  /// Returns a view with reordered axes: its axis i is axis `order[i]` of this view. A list of the
  /// wrong length gives `invalid_argument`.
  TensorView permute(const IntList& order) const;
  /// Returns a view of the same elements, in the same order, with a new shape. It gives
  /// `shape_mismatch` if the element counts differ or if the new shape would need a copy. A
  /// contiguous view never needs one.
  TensorView reshape(const Shape& shape) const;
  /// Returns the slice `start:stop:step` of `axis`, as in Python. Negative bounds count from the
  /// end, and bounds outside the axis are clamped. A step of 0 gives `invalid_argument`.
  TensorView slice(int axis, SliceBound start, SliceBound stop, std::ptrdiff_t step = 1) const;
  /// Returns `length` positions of `axis`, from `start` on. It gives `index_out_of_range` unless
  /// they are all in [0, size).
  TensorView narrow(int axis, std::ptrdiff_t start, std::ptrdiff_t length) const;
  /// Returns position `index` of `axis`, and removes that axis. It gives `index_out_of_range`
  /// unless `index` is in [-size, size).
  TensorView select(int axis, std::ptrdiff_t index) const;
  /// Returns a view with `axis` reversed.
  TensorView flip(int axis) const { return slice(axis, std::nullopt, std::nullopt, -1); }
  /// Returns a view without `axis`. It gives `shape_mismatch` unless that axis has size 1.
  TensorView squeeze(int axis) const;
  /// Returns a view with a new axis of size 1, which is axis number `axis` of the result.
  TensorView unsqueeze(int axis) const;
  /// Returns the view broadcast to `shape` by NumPy's rules. It gives `shape_mismatch` if that is
  /// not possible.
  TensorView broadcast(const Shape& shape) const;

 private:
  friend struct detail::Access;
  friend class Tensor;

  std::ptrdiff_t entry(const std::ptrdiff_t* list, int axis) const {
    return axis >= -rank() && axis < rank() ? list[axis < 0 ? axis + rank() : axis] : 0;
  }

  // The dtype's bit if kernels may touch the data, else 0: one test covers validity and dtype.
  std::uint16_t usable_ = 0;
  Dtype dtype_ = Dtype::boolean;
  std::uint8_t width_ = 1;
  bool dense_ = true;
  bool self_overlapping_ = false;
  unsigned char* data_ = nullptr;
  // The addresses that the elements span. The end is 0 if there are none.
  std::uintptr_t span_begin_ = 0;
  std::uintptr_t span_end_ = 0;
  // The buffer's capacity in elements, or -1 for a fixed view.
  std::ptrdiff_t capacity_ = -1;
  Shape shape_ = Shape::failed(Error::invalid_tensor, Cause::unassigned);
  std::ptrdiff_t strides_[kMaxRank] = {};
};

/// A writable view, which kernels use as an output. There are two kinds:
///
/// - `Tensor::room` creates an empty output over a buffer. The kernel sets its shape, and any
///   result that fits in the buffer is accepted.
/// - `Tensor::fixed` creates an output that must already have the result's shape. It may be
///   strided.
///
/// The functions that derive views are described in `TensorView`. They always return a fixed
/// tensor.
class Tensor : public TensorView {
 public:
  /// Creates a tensor that carries `invalid_tensor` until another tensor is assigned to it.
  Tensor() = default;

  /// Creates an empty output over `buffer`, whose length must be known and becomes the tensor's
  /// capacity. The shape starts as [0]. Each kernel that writes the tensor gives it the result's
  /// shape, stored contiguously. The capacity stays the same, so the tensor can be reused.
  static Tensor room(const Buffer& buffer);
  /// Creates an empty output over the `capacity` elements at `data`.
  template <class T>
  static Tensor room(T* data, std::size_t capacity) {
    return room(Buffer(data, capacity));
  }

  /// Creates a contiguous output with a fixed shape, at the start of `buffer`.
  static Tensor fixed(const Buffer& buffer, const Shape& shape) {
    return Tensor(ConstBuffer(buffer), shape);
  }
  /// Creates a strided output with a fixed shape. The strides and the offset count elements.
  static Tensor fixed(const Buffer& buffer, const Shape& shape, const IntList& strides,
                      std::ptrdiff_t offset = 0) {
    return Tensor(TensorView(buffer, shape, strides, offset));
  }

  /// Returns whether the tensor was created by `room`, so that kernels set its shape.
  bool is_room() const { return capacity_ >= 0; }
  /// Returns how many elements a result may have: the buffer's length, or `count()` if the shape is
  /// fixed.
  std::ptrdiff_t capacity() const { return is_room() ? capacity_ : count(); }
  /// Returns the address of the element whose coordinate is all zeros.
  void* data() const { return data_; }
  /// Returns `data()` as a pointer to `T`, or null if the dtype is not that of `T`.
  template <class T>
  T* data_as() const {
    return dtype_ == dtype_of<T>() ? static_cast<T*>(data()) : nullptr;
  }

  Tensor permute(const IntList& order) const { return Tensor(TensorView::permute(order)); }
  Tensor reshape(const Shape& shape) const { return Tensor(TensorView::reshape(shape)); }
  Tensor slice(int axis, SliceBound start, SliceBound stop, std::ptrdiff_t step = 1) const {
    return Tensor(TensorView::slice(axis, start, stop, step));
  }
  Tensor narrow(int axis, std::ptrdiff_t start, std::ptrdiff_t length) const {
    return Tensor(TensorView::narrow(axis, start, length));
  }
  Tensor select(int axis, std::ptrdiff_t index) const {
    return Tensor(TensorView::select(axis, index));
  }
  Tensor flip(int axis) const { return Tensor(TensorView::flip(axis)); }
  Tensor squeeze(int axis) const { return Tensor(TensorView::squeeze(axis)); }
  Tensor unsqueeze(int axis) const { return Tensor(TensorView::unsqueeze(axis)); }
  /// See `TensorView::broadcast`. Kernels reject the result as an output if it repeats an element.
  Tensor broadcast(const Shape& shape) const { return Tensor(TensorView::broadcast(shape)); }

 private:
  friend struct detail::Access;

  explicit Tensor(const TensorView& view) : TensorView(view) {}
  Tensor(const ConstBuffer& buffer, const Shape& shape) : TensorView(buffer, shape) {}
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
