// SPDX-License-Identifier: Apache-2.0
/// @file
/// Tensor shapes, and short lists of integers such as strides and axes.
#pragma once

#include <pluck/config.h>
#include <pluck/error.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace pluck {
namespace detail {

struct Access;

// Integers and unscoped enums. A scoped enum, such as a `Dtype`, is not a size.
template <class T>
inline constexpr bool is_whole_number = std::is_integral_v<T> ||
                                        (std::is_enum_v<T> &&
                                         std::is_convertible_v<T, std::int64_t>);

template <class T>
constexpr bool is_above_int64(T value) {
  if constexpr (std::is_enum_v<T>) {
    return is_above_int64(static_cast<std::underlying_type_t<T>>(value));
  } else {
    return std::is_unsigned_v<T> && static_cast<std::int64_t>(value) < 0;
  }
}

template <class T>
constexpr std::ptrdiff_t saturate_to_ptrdiff(T value) {
  const auto wide = static_cast<std::int64_t>(value);
  if (is_above_int64(value)) return PTRDIFF_MAX;
  if (static_cast<std::ptrdiff_t>(wide) == wide) return static_cast<std::ptrdiff_t>(wide);
  return wide < 0 ? PTRDIFF_MIN : PTRDIFF_MAX;
}

}  // namespace detail

/// The maximum number of axes of a tensor.
inline constexpr int kMaxRank = PLUCK_MAX_RANK;

inline namespace PLUCK_RANK_NAMESPACE {

/// A list of up to kMaxRank integers, such as strides, axes or a coordinate, written as
/// `{2, 0, 1}`.
class IntList {
 public:
  constexpr IntList() = default;

  /// Creates a list from integers of any type, or from constants of unscoped enums.
  template <class... Ints, std::enable_if_t<(detail::is_whole_number<Ints> && ...), int> = 0>
  constexpr IntList(Ints... values) {  // NOLINT(google-explicit-constructor)
    (push_back(values), ...);
  }

  /// Creates a list from the `length` integers at `values`.
  template <class Int>
  static constexpr IntList of(const Int* values, std::size_t length) {
    IntList list;
    list.ok_ = length <= kMaxRank && (values != nullptr || length == 0);
    for (std::size_t i = 0; list.ok_ && i < length; ++i) list.push_back(values[i]);
    return list;
  }

  /// Appends `value`. If the list is full or `value` exceeds INT64_MAX, the list becomes not `ok()`
  /// instead.
  template <class Int>
  constexpr void push_back(Int value) {
    if (size_ == kMaxRank || detail::is_above_int64(value)) {
      ok_ = false;
    } else {
      values_[size_++] = static_cast<std::int64_t>(value);
    }
  }

  /// Returns whether the list holds everything it was given. If not, every function rejects it.
  constexpr bool ok() const { return ok_; }
  /// Returns the number of entries.
  constexpr int size() const { return size_; }
  /// Returns entry `i`, which must be in [0, size()).
  constexpr std::int64_t operator[](int i) const { return values_[i]; }
  constexpr std::int64_t& operator[](int i) { return values_[i]; }
  constexpr const std::int64_t* begin() const { return values_; }
  constexpr const std::int64_t* end() const { return values_ + size_; }

  /// Returns whether both lists are `ok()` and have the same entries.
  friend constexpr bool operator==(const IntList& a, const IntList& b) {
    bool same = a.ok_ && b.ok_ && a.size_ == b.size_;
    for (int i = 0; same && i < a.size_; ++i) same = a[i] == b[i];
    return same;
  }
  friend constexpr bool operator!=(const IntList& a, const IntList& b) { return !(a == b); }

 private:
  int size_ = 0;
  bool ok_ = true;
  std::int64_t values_[kMaxRank] = {};
};

/// The sizes of a tensor's axes, or an error. Write a shape as `{21, 64, 64}`. The shape `{}` is a
/// scalar: it has no axes ("0-d") and one element.
///
/// A shape carries `invalid_tensor` if a size is negative, if there are more than kMaxRank sizes,
/// or if the product of the nonzero sizes exceeds PTRDIFF_MAX. It also records the cause, for a
/// kernel to report.
class Shape {
 public:
  constexpr Shape() : sizes_{} {}

  /// Creates a shape from integers of any type, or from constants of unscoped enums.
  template <class... Ints, std::enable_if_t<(detail::is_whole_number<Ints> && ...), int> = 0>
  constexpr Shape(Ints... sizes) : sizes_{} {  // NOLINT(google-explicit-constructor)
    if (sizeof...(Ints) > kMaxRank) fail_by_rank(sizeof...(Ints));
    std::ptrdiff_t product = 1;
    (append(sizes, product), ...);
  }

  /// Creates a shape from the `rank` integers at `sizes`.
  template <class Int>
  static constexpr Shape of(const Int* sizes, std::size_t rank) {
    Shape shape;
    if (rank > kMaxRank) {
      shape.fail_by_rank(rank);
    } else if (sizes == nullptr && rank > 0) {
      shape.fail(Error::invalid_tensor, Cause::bad_list, 0, kMaxRank);
    }
    std::ptrdiff_t product = 1;
    for (std::size_t i = 0; shape.ok() && i < rank; ++i) shape.append(sizes[i], product);
    return shape;
  }

  /// Creates a shape that carries `error`. It has rank 0 and no elements.
  static constexpr Shape failed(Error error) { return failed(error, Cause::failed_shape); }

  /// Returns the error that the shape carries, or `Error::ok`.
  constexpr Error error() const { return error_; }
  /// Returns whether the shape is valid.
  constexpr bool ok() const { return error_ == Error::ok; }
  /// Returns the number of axes.
  constexpr int rank() const { return rank_; }
  /// Returns the number of elements.
  constexpr std::ptrdiff_t count() const { return count_; }
  /// Returns the size of `axis`, which must be in [0, rank()).
  constexpr std::ptrdiff_t operator[](int axis) const { return sizes_[axis]; }
  constexpr const std::ptrdiff_t* begin() const { return sizes_; }
  constexpr const std::ptrdiff_t* end() const { return sizes_ + rank_; }

  /// Returns whether both shapes have the same sizes, or carry the same error.
  friend constexpr bool operator==(const Shape& a, const Shape& b) {
    bool same = a.error_ == b.error_ && a.rank_ == b.rank_;
    for (int axis = 0; same && axis < a.rank_; ++axis) same = a[axis] == b[axis];
    return same;
  }
  friend constexpr bool operator!=(const Shape& a, const Shape& b) { return !(a == b); }

 private:
  friend struct detail::Access;
  friend class TensorView;

  // Kernels build shapes on every call, and need not clear the sizes first.
  struct Uncleared {};
  explicit Shape(Uncleared /*tag*/) {}  // NOLINT(cppcoreguidelines-pro-type-member-init)

  static constexpr Shape failed(Error error, Cause cause) {
    Shape shape;
    shape.fail(error, cause, 0, 0);
    return shape;
  }

  // A failed shape has no sizes, so the numbers of its `Failure` take their place.
  constexpr void fail(Error error, Cause cause, std::ptrdiff_t value, std::ptrdiff_t limit,
                      int axis = -1) {
    rank_ = 0;
    error_ = error;
    cause_ = cause;
    axis_ = static_cast<std::int8_t>(axis);
    count_ = 0;
    sizes_[0] = value;
    sizes_[1] = limit;
  }

  constexpr void fail_by_rank(std::size_t rank) {
    fail(Error::invalid_tensor, Cause::too_many_axes, static_cast<std::ptrdiff_t>(rank), kMaxRank);
  }

  // The rank has already been checked, so the axis fits unless the shape has failed.
  template <class Int>
  constexpr void append(Int given, std::ptrdiff_t& product) {
    if (!ok()) return;
    const std::ptrdiff_t size = detail::saturate_to_ptrdiff(given);
    const auto bits = static_cast<std::uint64_t>(given);
    if (bits > PTRDIFF_MAX || (size > 0 && __builtin_mul_overflow(product, size, &product))) {
      fail(Error::invalid_tensor, size < 0 ? Cause::negative_size : Cause::too_many_elements, size,
           0, rank_);
    } else {
      sizes_[rank_++] = size;
      count_ *= size;
    }
  }

  std::uint8_t rank_ = 0;
  Error error_ = Error::ok;
  Cause cause_ = Cause::none;
  std::int8_t axis_ = 0;
  std::ptrdiff_t count_ = 1;
  std::ptrdiff_t sizes_[kMaxRank];
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
