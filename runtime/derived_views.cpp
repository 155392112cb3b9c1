// SPDX-License-Identifier: Apache-2.0
// Views made from other views. They select among elements that exist, so no bounds can be broken.
#include <pluck/tensor.h>

#include "runtime/layout.h"

namespace pluck {
namespace {

using detail::Access;

// A view that has failed already keeps its first failure.
PLUCK_COLD TensorView failed(const TensorView& source, detail::Fault fault,
                             std::ptrdiff_t value = 0, std::ptrdiff_t limit = 0) {
  TensorView view = source;
  if (view.ok()) detail::invalidate(view, fault, value, limit);
  return view;
}

TensorView failed(const TensorView& source, const Shape& shape) {
  return failed(source, detail::fault_of(shape), shape[0], shape[1]);
}

TensorView no_such_axis(const TensorView& source, std::ptrdiff_t axis, int rank) {
  return failed(source, {Error::invalid_axis, Cause::view_axis}, axis, rank);
}

bool normalize_axis(int& axis, int rank) {
  if (axis < -rank || axis >= rank) return false;
  if (axis < 0) axis += rank;
  return true;
}

// Collects the axes of a new view of `source`.
class ViewBuilder {
 public:
  explicit ViewBuilder(const TensorView& source) : source_(source) {}

  void add_axis(std::ptrdiff_t size, std::ptrdiff_t stride) {
    if (shape_.get().rank() < kMaxRank) strides_[shape_.get().rank()] = stride;
    shape_.append(size);
  }

  void keep_axes(int begin, int end) {
    for (int axis = begin; axis < end; ++axis) add_axis(source_.size(axis), source_.stride(axis));
  }

  // The view that starts `offset` elements past the source's first.
  TensorView finish(std::ptrdiff_t offset = 0) const {
    const Shape& shape = shape_.get();
    if (!source_.ok()) return source_;
    if (!shape.ok()) return failed(source_, shape);
    if (detail::too_many_bytes(shape, detail::width_of(source_))) {
      return failed(source_, {Error::invalid_tensor, Cause::too_many_bytes}, shape.count(),
                    detail::width_of(source_));
    }
    TensorView view = source_;
    Access::shape(view) = Shape::of(shape.begin(), static_cast<std::size_t>(shape.rank()));
    for (int axis = 0; axis < shape.rank(); ++axis) Access::strides(view)[axis] = strides_[axis];
    if (view.data() != nullptr && shape.count() != 0) {
      Access::data(view) += offset * detail::width_of(view);
    }
    detail::describe_layout(view);
    return view;
  }

 private:
  const TensorView& source_;
  detail::ShapeBuilder shape_;
  std::ptrdiff_t strides_[kMaxRank] = {};
};

// `length` positions of `axis`, `step` apart from `start`, all of which exist.
TensorView take_positions(const TensorView& source, int axis, std::ptrdiff_t start,
                          std::ptrdiff_t length, std::ptrdiff_t step) {
  ViewBuilder view(source);
  view.keep_axes(0, axis);
  view.add_axis(length, length > 1 ? source.stride(axis) * step : 0);
  view.keep_axes(axis + 1, source.rank());
  return view.finish(length > 0 ? start * source.stride(axis) : 0);
}

}  // namespace

TensorView TensorView::permute(const IntList& order) const {
  if (!order.ok()) return failed(*this, {Error::invalid_argument, Cause::bad_list}, 0, kMaxRank);
  if (order.size() != rank()) {
    return failed(*this, {Error::invalid_argument, Cause::permute_length}, order.size(), rank());
  }
  ViewBuilder view(*this);
  std::uint32_t seen = 0;
  for (const std::int64_t entry : order) {
    if (entry < -rank() || entry >= rank()) {
      return no_such_axis(*this, detail::saturate_to_ptrdiff(entry), rank());
    }
    const int axis = static_cast<int>(entry < 0 ? entry + rank() : entry);
    if ((seen >> axis & 1U) != 0) {
      return failed(*this, {Error::invalid_axis, Cause::permute_repeat}, axis, rank());
    }
    seen |= std::uint32_t{1} << axis;
    view.keep_axes(axis, axis + 1);
  }
  return view.finish();
}

TensorView TensorView::reshape(const Shape& shape) const {
  if (!shape.ok()) return failed(*this, shape);
  if (shape.count() != count()) {
    return failed(*this, {Error::shape_mismatch, Cause::reshape_count}, shape.count(), count());
  }
  // From the innermost axis outwards, new axes are cut from a run of evenly spaced elements. The
  // run takes in further old axes as long as they continue it.
  std::ptrdiff_t strides[kMaxRank] = {};
  std::ptrdiff_t run_length = 1;
  std::ptrdiff_t run_stride = 0;
  int old_axis = rank();
  for (int axis = count() != 0 ? shape.rank() - 1 : -1; axis >= 0; --axis) {
    while (run_length % shape[axis] != 0) {
      if (shape_[--old_axis] == 1) continue;
      if (run_length == 1) {
        run_stride = strides_[old_axis];
      } else if (strides_[old_axis] - run_stride != run_stride * (run_length - 1)) {
        return failed(*this, {Error::shape_mismatch, Cause::reshape_strides, axis}, shape[axis]);
      }
      run_length *= shape_[old_axis];
    }
    strides[axis] = run_stride;
    run_length /= shape[axis];
    if (run_length > 1) run_stride *= shape[axis];
  }
  ViewBuilder view(*this);
  for (int axis = 0; axis < shape.rank(); ++axis) view.add_axis(shape[axis], strides[axis]);
  return view.finish();
}

TensorView TensorView::slice(int axis, SliceBound start, SliceBound stop,
                             std::ptrdiff_t step) const {
  if (!normalize_axis(axis, rank())) return no_such_axis(*this, axis, rank());
  if (step == 0) return failed(*this, {Error::invalid_argument, Cause::slice_step, axis});
  const std::ptrdiff_t size = shape_[axis];
  const std::ptrdiff_t lowest = step > 0 ? 0 : -1;
  const std::ptrdiff_t highest = lowest + size;
  const auto clamp = [&](SliceBound bound, std::ptrdiff_t fallback) {
    if (!bound) return fallback;
    return detail::greater(lowest, detail::lesser(highest, *bound < 0 ? *bound + size : *bound));
  };
  const std::ptrdiff_t first = clamp(start, step > 0 ? lowest : highest);
  const std::ptrdiff_t distance = clamp(stop, step > 0 ? highest : lowest) - first;
  const std::ptrdiff_t direction = step > 0 ? 1 : -1;
  const std::ptrdiff_t length = distance * direction > 0 ? (distance - direction) / step + 1 : 0;
  return take_positions(*this, axis, first, length, step);
}

TensorView TensorView::narrow(int axis, std::ptrdiff_t start, std::ptrdiff_t length) const {
  if (!normalize_axis(axis, rank())) return no_such_axis(*this, axis, rank());
  const std::ptrdiff_t size = shape_[axis];
  if (start < 0 || start > size) {
    return failed(*this, {Error::index_out_of_range, Cause::narrow_start, axis}, start, size);
  }
  if (length < 0 || length > size - start) {
    return failed(*this, {Error::index_out_of_range, Cause::narrow_length, axis}, length,
                  size - start);
  }
  return take_positions(*this, axis, start, length, 1);
}

TensorView TensorView::select(int axis, std::ptrdiff_t index) const {
  if (!normalize_axis(axis, rank())) return no_such_axis(*this, axis, rank());
  const std::ptrdiff_t size = shape_[axis];
  if (index < -size || index >= size) {
    return failed(*this, {Error::index_out_of_range, Cause::select_index, axis}, index, size);
  }
  ViewBuilder view(*this);
  view.keep_axes(0, axis);
  view.keep_axes(axis + 1, rank());
  return view.finish((index < 0 ? index + size : index) * strides_[axis]);
}

TensorView TensorView::squeeze(int axis) const {
  if (!normalize_axis(axis, rank())) return no_such_axis(*this, axis, rank());
  if (shape_[axis] != 1) {
    return failed(*this, {Error::shape_mismatch, Cause::squeeze_size, axis}, shape_[axis], 1);
  }
  return select(axis, 0);
}

TensorView TensorView::unsqueeze(int axis) const {
  if (!normalize_axis(axis, rank() + 1)) return no_such_axis(*this, axis, rank() + 1);
  ViewBuilder view(*this);
  view.keep_axes(0, axis);
  view.add_axis(1, 0);
  view.keep_axes(axis, rank());
  return view.finish();
}

TensorView TensorView::broadcast(const Shape& shape) const {
  if (!shape.ok()) return failed(*this, shape);
  const int new_axes = shape.rank() - rank();
  if (new_axes < 0) {
    return failed(*this, {Error::shape_mismatch, Cause::broadcast_rank}, rank(), shape.rank());
  }
  ViewBuilder view(*this);
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const bool repeats = axis < new_axes || shape_[axis - new_axes] == 1;
    if (!repeats && shape_[axis - new_axes] != shape[axis]) {
      return failed(*this, {Error::shape_mismatch, Cause::broadcast_size, axis - new_axes},
                    shape_[axis - new_axes], shape[axis]);
    }
    view.add_axis(shape[axis], repeats ? 0 : strides_[axis - new_axes]);
  }
  return view.finish();
}

}  // namespace pluck
