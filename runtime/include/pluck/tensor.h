// Views of the caller's memory: `TensorView` to read, `Tensor` to write.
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

/// One end of a slice; `std::nullopt` or `{}` runs to the end of the axis.
using SliceBound = std::optional<std::ptrdiff_t>;

inline namespace PLUCK_RANK_NAMESPACE {

/// A read-only, strided view. It is checked once, when it is made. It owns nothing: the elements
/// must outlive it, but not the buffer, shape or view that it was made from.
///
/// A view that cannot be made carries its error, has no elements, and passes the error on to the
/// views made from it and to the first kernel that gets it, whose `Failure` has the cause and its
/// numbers. Null data (unless the view is empty), data not aligned for its dtype, elements outside
/// the buffer, and more than PTRDIFF_MAX bytes, broadcast or not, give `invalid_tensor`. Axes may
/// be negative, and count from the end; one outside the rank gives `invalid_axis`.
class TensorView {
 public:
  /// Carries `invalid_tensor` until a view is assigned to it.
  TensorView() = default;

  /// The start of `buffer`, in row-major order.
  TensorView(const ConstBuffer& buffer, const Shape& shape);

  /// A view whose first element is `offset` elements into `buffer`. Strides count elements, one
  /// for each axis, and may be zero or negative.
  TensorView(const ConstBuffer& buffer, const Shape& shape, const IntList& strides,
             std::ptrdiff_t offset = 0);

  /// A dense view without data, for shape and scratch queries. Kernels refuse it unless it is
  /// empty.
  static TensorView spec(Dtype dtype, const Shape& shape);

  /// Why the view could not be made, or `Error::ok`.
  Error error() const { return shape_.error(); }
  bool ok() const { return shape_.ok(); }

  Dtype dtype() const { return dtype_; }
  const Shape& shape() const PLUCK_LIFETIME_BOUND { return shape_; }
  int rank() const { return shape_.rank(); }
  /// The number of elements.
  std::ptrdiff_t count() const { return shape_.count(); }
  /// The size of `axis`; 0 if there is no such axis.
  std::ptrdiff_t size(int axis) const { return entry(shape_.begin(), axis); }
  /// The elements between neighbours along `axis`; 0 if there is no such axis or the view is
  /// empty. An axis of size 1 may report another stride than it was given.
  std::ptrdiff_t stride(int axis) const { return entry(strides_, axis); }
  /// Whether the elements lie in row-major order without gaps.
  bool is_dense() const { return dense_; }
  /// The address of the element whose coordinate is all zeros.
  const void* data() const { return data_; }
  /// `data()`, or null if the dtype is not that of `T`.
  template <class T>
  const T* data_as() const {
    return dtype_ == dtype_of<T>() ? static_cast<const T*>(data()) : nullptr;
  }

  /// Axis i of the result is axis `order[i]`. A list of the wrong length gives
  /// `invalid_argument`.
  TensorView permute(const IntList& order) const;
  /// The same elements in the same order. Gives `shape_mismatch` if the counts differ or no
  /// strides can express it; a dense view always can.
  TensorView reshape(const Shape& shape) const;
  /// `start:stop:step` as in Python: negative bounds count from the end, and bounds outside the
  /// axis are clamped. A step of 0 gives `invalid_argument`.
  TensorView slice(int axis, SliceBound start, SliceBound stop, std::ptrdiff_t step = 1) const;
  /// `length` positions from `start`. Gives `index_out_of_range` unless all lie in [0, size).
  TensorView narrow(int axis, std::ptrdiff_t start, std::ptrdiff_t length) const;
  /// Position `index` of `axis`, without that axis. Gives `index_out_of_range` outside
  /// [-size, size).
  TensorView select(int axis, std::ptrdiff_t index) const;
  /// `axis` in reverse.
  TensorView flip(int axis) const { return slice(axis, std::nullopt, std::nullopt, -1); }
  /// Without `axis`. Gives `shape_mismatch` unless its size is 1.
  TensorView squeeze(int axis) const;
  /// With a new axis of size 1, which is `axis` of the result.
  TensorView unsqueeze(int axis) const;
  /// Repeated to `shape` by NumPy's rule, or `shape_mismatch`.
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
  // Elements of room, or -1 for a fixed view.
  std::ptrdiff_t capacity_ = -1;
  Shape shape_ = Shape::failed(Error::invalid_tensor, Cause::unassigned);
  std::ptrdiff_t strides_[kMaxRank] = {};
};

/// A writable view, of one of two kinds. *Room* is memory for a result of any shape that fits.
/// A *fixed* view must already have the result's shape, and may be strided. Views made from
/// either kind are fixed; they are described in `TensorView`.
class Tensor : public TensorView {
 public:
  /// Carries `invalid_tensor` until a tensor is assigned to it.
  Tensor() = default;

  /// Room for as many elements as `buffer` has, which must be known. It starts with shape [0];
  /// each kernel that fills it shapes it densely, and it keeps its capacity.
  static Tensor room(const Buffer& buffer);
  template <class T>
  static Tensor room(T* data, std::size_t capacity) {
    return room(Buffer(data, capacity));
  }

  /// A fixed, dense view of the start of `buffer`.
  static Tensor fixed(const Buffer& buffer, const Shape& shape) {
    return Tensor(ConstBuffer(buffer), shape);
  }
  /// A fixed view with the given strides and offset, in elements.
  static Tensor fixed(const Buffer& buffer, const Shape& shape, const IntList& strides,
                      std::ptrdiff_t offset = 0) {
    return Tensor(TensorView(buffer, shape, strides, offset));
  }

  bool is_room() const { return capacity_ >= 0; }
  /// The elements that a result may have: the room, or a fixed view's count.
  std::ptrdiff_t capacity() const { return is_room() ? capacity_ : count(); }
  /// The address of the element whose coordinate is all zeros.
  void* data() const { return data_; }
  /// `data()`, or null if the dtype is not that of `T`.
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
  /// Kernels refuse to write to the result if it repeats an element.
  Tensor broadcast(const Shape& shape) const { return Tensor(TensorView::broadcast(shape)); }

 private:
  friend struct detail::Access;

  explicit Tensor(const TensorView& view) : TensorView(view) {}
  Tensor(const ConstBuffer& buffer, const Shape& shape) : TensorView(buffer, shape) {}
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
