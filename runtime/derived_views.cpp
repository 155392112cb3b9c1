// Views made from other views. They select among elements that exist, so no bounds can be broken.
#include <pluck/tensor.h>

#include "runtime/layout.h"

namespace pluck {
namespace {

using detail::Access;

TensorView failed(TensorView view, Error error) {
  if (view.ok()) detail::invalidate(view, error);
  return view;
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
    if (!source_.ok() || !shape.ok() || detail::too_many_bytes(shape, detail::width_of(source_))) {
      return failed(source_, Error::invalid_tensor);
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
  if (!order.ok() || order.size() != rank()) return failed(*this, Error::invalid_argument);
  ViewBuilder view(*this);
  std::uint32_t seen = 0;
  for (const std::int64_t entry : order) {
    if (entry < -rank() || entry >= rank()) return failed(*this, Error::invalid_axis);
    const int axis = static_cast<int>(entry < 0 ? entry + rank() : entry);
    if ((seen >> axis & 1U) != 0) return failed(*this, Error::invalid_axis);
    seen |= std::uint32_t{1} << axis;
    view.keep_axes(axis, axis + 1);
  }
  return view.finish();
}

TensorView TensorView::reshape(const Shape& shape) const {
  if (!shape.ok()) return failed(*this, shape.error());
  if (shape.count() != count()) return failed(*this, Error::shape_mismatch);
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
        return failed(*this, Error::shape_mismatch);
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
  if (!normalize_axis(axis, rank())) return failed(*this, Error::invalid_axis);
  if (step == 0) return failed(*this, Error::invalid_argument);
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
  if (!normalize_axis(axis, rank())) return failed(*this, Error::invalid_axis);
  if (start < 0 || length < 0 || length > shape_[axis] - start) {
    return failed(*this, Error::index_out_of_range);
  }
  return take_positions(*this, axis, start, length, 1);
}

TensorView TensorView::select(int axis, std::ptrdiff_t index) const {
  return narrow(axis, index < 0 ? index + size(axis) : index, 1).squeeze(axis);
}

TensorView TensorView::squeeze(int axis) const {
  if (!normalize_axis(axis, rank())) return failed(*this, Error::invalid_axis);
  if (shape_[axis] != 1) return failed(*this, Error::shape_mismatch);
  ViewBuilder view(*this);
  view.keep_axes(0, axis);
  view.keep_axes(axis + 1, rank());
  return view.finish();
}

TensorView TensorView::unsqueeze(int axis) const {
  if (!normalize_axis(axis, rank() + 1)) return failed(*this, Error::invalid_axis);
  ViewBuilder view(*this);
  view.keep_axes(0, axis);
  view.add_axis(1, 0);
  view.keep_axes(axis, rank());
  return view.finish();
}

TensorView TensorView::broadcast(const Shape& shape) const {
  if (!shape.ok()) return failed(*this, shape.error());
  const int new_axes = shape.rank() - rank();
  if (new_axes < 0) return failed(*this, Error::shape_mismatch);
  ViewBuilder view(*this);
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const bool repeats = axis < new_axes || shape_[axis - new_axes] == 1;
    if (!repeats && shape_[axis - new_axes] != shape[axis]) {
      return failed(*this, Error::shape_mismatch);
    }
    view.add_axis(shape[axis], repeats ? 0 : strides_[axis - new_axes]);
  }
  return view.finish();
}

}  // namespace pluck
