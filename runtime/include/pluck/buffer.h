// SPDX-License-Identifier: Apache-2.0
/// @file
/// Describes the memory behind a view: its address, its element type and, if known, its length.
#pragma once

#include <pluck/config.h>
#include <pluck/dtype.h>
#include <pluck/lifetime.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace pluck {

/// The length of a buffer that was given as a plain pointer. Views of such a buffer cannot be
/// bounds-checked.
inline constexpr std::size_t kUnknownLength = SIZE_MAX;

/// A block of elements that you own. Use it through `Buffer` or `ConstBuffer`. Both convert
/// implicitly from any of these:
///
/// - An array of any rank.
/// - A container that has `data()` and `size()`.
/// - A pointer, in which case the length is unknown.
/// - `{pointer, length}` or `{address, dtype, length}`.
///
/// Lengths count elements, not bytes. The elements must outlive the buffer and its views.
template <class Void>
class BasicBuffer {
  template <class T>
  using IfElement =
      std::enable_if_t<is_element<std::remove_const_t<T>> && std::is_convertible_v<T*, Void*>, int>;

  template <class T>
  static constexpr Dtype usable_dtype() {
    constexpr unsigned kUsable = (PLUCK_DATA_DTYPES) | (PLUCK_INDEX_DTYPES) | PLUCK_BUILD_BOOL |
                                 PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_F32;
    static_assert(
        !PLUCK_STRICT_DTYPES || (kUsable >> static_cast<unsigned>(dtype_of<T>()) & 1U) != 0,
        "this build leaves this dtype out: see PLUCK_DATA_DTYPES and PLUCK_INDEX_DTYPES");
    return dtype_of<T>();
  }

 public:
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr BasicBuffer(Void* data, Dtype dtype, std::size_t length = kUnknownLength)
      : data_(data), length_(length), dtype_(dtype) {}

  template <class T, IfElement<T> = 0>
  constexpr BasicBuffer(T* data, std::size_t length)
      : BasicBuffer(data, usable_dtype<T>(), length) {}

  // A reference, so that an array does not decay to it and lose its length.
  template <class T, IfElement<T> = 0>
  constexpr BasicBuffer(T* const& data) : BasicBuffer(data, usable_dtype<T>()) {}

  template <class Row, std::size_t kRows, class T = std::remove_all_extents_t<Row>,
            IfElement<T> = 0>
  constexpr BasicBuffer(Row (&array)[kRows])
      : BasicBuffer(array, usable_dtype<T>(), sizeof array / dtype_size(dtype_of<T>())) {}

  template <class Container,
            class T = std::remove_pointer_t<decltype(std::declval<Container&>().data())>,
            class = decltype(std::declval<Container&>().size()), IfElement<T> = 0>
  constexpr BasicBuffer(Container& container PLUCK_LIFETIME_BOUND)
      : BasicBuffer(container.data(), container.size()) {}

  template <class Other, std::enable_if_t<std::is_convertible_v<Other*, Void*>, int> = 0>
  constexpr BasicBuffer(const BasicBuffer<Other>& other)
      : BasicBuffer(other.data(), other.dtype(), other.length()) {}
  // NOLINTEND(google-explicit-constructor)

  /// Returns the address of the first element.
  constexpr Void* data() const { return data_; }
  /// Returns the element type.
  constexpr Dtype dtype() const { return dtype_; }
  /// Returns the number of elements, or kUnknownLength.
  constexpr std::size_t length() const { return length_; }

 private:
  Void* data_;
  std::size_t length_;
  Dtype dtype_;
};

/// Writable elements.
using Buffer = BasicBuffer<void>;
/// Read-only elements.
using ConstBuffer = BasicBuffer<const void>;

}  // namespace pluck
