// Shapes, and the short lists of integers that go with them.
#pragma once

#include <pluck/config.h>
#include <pluck/error.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace pluck {
namespace detail {
struct Access;
}  // namespace detail

/// The most axes that a tensor may have.
inline constexpr int kMaxRank = PLUCK_MAX_RANK;

inline namespace PLUCK_RANK_NAMESPACE {

/// Up to kMaxRank integers: strides, axes or a coordinate. Write one as `{2, 0, 1}`.
class IntList {
 public:
  constexpr IntList() = default;

  /// From integers of any types.
  template <class... Ints, std::enable_if_t<(std::is_integral_v<Ints> && ...), int> = 0>
  constexpr IntList(Ints... values) {  // NOLINT(google-explicit-constructor)
    (push_back(values), ...);
  }

  /// From the `length` integers at `values`.
  template <class Int>
  static constexpr IntList of(const Int* values, std::size_t length) {
    IntList list;
    list.ok_ = length <= kMaxRank && (values != nullptr || length == 0);
    for (std::size_t i = 0; list.ok_ && i < length; ++i) list.push_back(values[i]);
    return list;
  }

  /// Appends `value`, or makes the list not `ok()` if it is full or `value` is above INT64_MAX.
  template <class Int>
  constexpr void push_back(Int value) {
    const auto wide = static_cast<std::int64_t>(value);
    if (size_ == kMaxRank || (std::is_unsigned_v<Int> && wide < 0)) {
      ok_ = false;
    } else {
      values_[size_++] = wide;
    }
  }

  /// Whether the list holds all that it was given. Whatever takes a list refuses it otherwise.
  constexpr bool ok() const { return ok_; }
  /// The number of entries.
  constexpr int size() const { return size_; }
  /// Entry `i`, which must lie in [0, size()).
  constexpr std::int64_t operator[](int i) const { return values_[i]; }
  constexpr std::int64_t& operator[](int i) { return values_[i]; }
  constexpr const std::int64_t* begin() const { return values_; }
  constexpr const std::int64_t* end() const { return values_ + size_; }

  /// Whether both lists are ok and have the same entries.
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

/// The sizes of a tensor's axes, or the reason why there are none. Write one as `{21, 64, 64}`;
/// `{}` is 0-d and has one element.
///
/// A negative size, more than kMaxRank sizes, or non-zero sizes whose product exceeds PTRDIFF_MAX
/// give a shape that carries `invalid_tensor`.
class Shape {
 public:
  constexpr Shape() : sizes_{} {}

  /// From integers of any types.
  template <class... Ints, std::enable_if_t<(std::is_integral_v<Ints> && ...), int> = 0>
  constexpr Shape(Ints... sizes) : sizes_{} {  // NOLINT(google-explicit-constructor)
    std::ptrdiff_t product = 1;
    (append(sizes, product), ...);
  }

  /// From the `rank` integers at `sizes`.
  template <class Int>
  static constexpr Shape of(const Int* sizes, std::size_t rank) {
    if (rank > kMaxRank || (sizes == nullptr && rank > 0)) return failed(Error::invalid_tensor);
    Shape shape;
    std::ptrdiff_t product = 1;
    for (std::size_t i = 0; i < rank; ++i) shape.append(sizes[i], product);
    return shape;
  }

  /// A shape that carries `error`, with rank 0 and no elements.
  static constexpr Shape failed(Error error) {
    Shape shape;
    shape.fail(error);
    return shape;
  }

  /// Why this is no shape, or `Error::ok`.
  constexpr Error error() const { return error_; }
  constexpr bool ok() const { return error_ == Error::ok; }
  /// The number of axes.
  constexpr int rank() const { return rank_; }
  /// The number of elements.
  constexpr std::ptrdiff_t count() const { return count_; }
  /// The size of `axis`, which must lie in [0, rank()).
  constexpr std::ptrdiff_t operator[](int axis) const { return sizes_[axis]; }
  constexpr const std::ptrdiff_t* begin() const { return sizes_; }
  constexpr const std::ptrdiff_t* end() const { return sizes_ + rank_; }

  /// Whether both have the same sizes, or carry the same error.
  friend constexpr bool operator==(const Shape& a, const Shape& b) {
    bool same = a.error_ == b.error_ && a.rank_ == b.rank_;
    for (int axis = 0; same && axis < a.rank_; ++axis) same = a[axis] == b[axis];
    return same;
  }
  friend constexpr bool operator!=(const Shape& a, const Shape& b) { return !(a == b); }

 private:
  friend struct detail::Access;

  // Kernels build shapes on every call, and need not clear the sizes first.
  struct Uncleared {};
  explicit Shape(Uncleared /*tag*/) {}  // NOLINT(cppcoreguidelines-pro-type-member-init)

  constexpr void fail(Error error) {
    error_ = error;
    rank_ = 0;
    count_ = 0;
  }

  template <class Int>
  constexpr void append(Int given, std::ptrdiff_t& product) {
    const auto size = static_cast<std::ptrdiff_t>(given);
    if (!ok() || rank_ == kMaxRank || static_cast<std::uint64_t>(given) > PTRDIFF_MAX ||
        (size > 0 && __builtin_mul_overflow(product, size, &product))) {
      fail(Error::invalid_tensor);
    } else {
      sizes_[rank_++] = size;
      count_ *= size;
    }
  }

  std::uint8_t rank_ = 0;
  Error error_ = Error::ok;
  std::ptrdiff_t count_ = 1;
  std::ptrdiff_t sizes_[kMaxRank];
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
