// SPDX-License-Identifier: Apache-2.0
/// @file
/// Checked conversions between row-major indices, coordinates and strided offsets.
///
/// On failure, a function leaves its result argument unchanged. If the shape carries an error, the
/// function returns that error.
#pragma once

#include <pluck/error.h>
#include <pluck/shape.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// The position of an element along each axis.
using Coordinate = IntList;

/// Computes the coordinate of the element whose row-major index is `index`. Returns
/// `index_out_of_range` if `index` is outside [0, shape.count()).
constexpr Error index_to_coordinate(const Shape& shape, std::int64_t index,
                                    Coordinate& coordinate) {
  if (!shape.ok()) return shape.error();
  if (index < 0 || index >= shape.count()) return Error::index_out_of_range;
  coordinate = Coordinate();
  for (int axis = 0; axis < shape.rank(); ++axis) coordinate.push_back(0);
  auto rest = static_cast<std::ptrdiff_t>(index);
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    coordinate[axis] = rest % shape[axis];
    rest /= shape[axis];
  }
  return Error::ok;
}

/// Computes the row-major index of `coordinate`. Returns `shape_mismatch` if its length is not the
/// shape's rank, and `index_out_of_range` if a position is outside [0, size).
constexpr Error coordinate_to_index(const Shape& shape, const Coordinate& coordinate,
                                    std::ptrdiff_t& index) {
  if (!shape.ok()) return shape.error();
  if (!coordinate.ok() || coordinate.size() != shape.rank()) return Error::shape_mismatch;
  std::ptrdiff_t sum = 0;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (coordinate[axis] < 0 || coordinate[axis] >= shape[axis]) return Error::index_out_of_range;
    sum = sum * shape[axis] + static_cast<std::ptrdiff_t>(coordinate[axis]);
  }
  index = sum;
  return Error::ok;
}

/// Computes the offset of `coordinate`: the sum of each position times its stride. Returns the
/// errors of `coordinate_to_index`, `shape_mismatch` unless there is one stride per axis, and
/// `invalid_tensor` if the sum overflows.
constexpr Error coordinate_to_offset(const Shape& shape, const IntList& strides,
                                     const Coordinate& coordinate, std::ptrdiff_t& offset) {
  std::ptrdiff_t index = 0;
  const Error error = coordinate_to_index(shape, coordinate, index);
  if (error != Error::ok) return error;
  if (!strides.ok() || strides.size() != shape.rank()) return Error::shape_mismatch;
  std::ptrdiff_t sum = 0;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    std::ptrdiff_t term = 0;
    if (__builtin_mul_overflow(coordinate[axis], strides[axis], &term) ||
        __builtin_add_overflow(sum, term, &sum)) {
      return Error::invalid_tensor;
    }
  }
  offset = sum;
  return Error::ok;
}

inline namespace PLUCK_RANK_NAMESPACE {

/// Iterates over the coordinates of a shape in row-major order, without using division:
///
///     for (Odometer at(shape); !at.done(); at.next()) use(at.coordinate());
class Odometer {
 public:
  /// Starts at the first element. If `shape` is empty or carries an error, it is already done.
  constexpr explicit Odometer(const Shape& shape) : shape_(shape) {
    for (int axis = 0; axis < shape.rank(); ++axis) coordinate_.push_back(0);
  }

  /// Returns whether the iteration has passed the last element.
  constexpr bool done() const { return index_ == shape_.count(); }
  /// Returns the row-major index of the current element.
  constexpr std::ptrdiff_t index() const { return index_; }
  /// Returns the coordinate of the current element.
  constexpr const Coordinate& coordinate() const { return coordinate_; }

  /// Moves to the next element, or does nothing if the iteration is done.
  constexpr void next() {
    if (done()) return;
    ++index_;
    for (int axis = shape_.rank() - 1; axis >= 0 && ++coordinate_[axis] == shape_[axis]; --axis) {
      coordinate_[axis] = 0;
    }
  }

 private:
  Shape shape_;
  Coordinate coordinate_;
  std::ptrdiff_t index_ = 0;
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
