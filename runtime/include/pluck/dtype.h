// SPDX-License-Identifier: Apache-2.0
/// @file
/// The element types of tensors, called dtypes.
#pragma once

#include <pluck/half.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace pluck {

/// An element type. A `boolean` takes one byte, and any nonzero byte is true. `f16` is IEEE 754
/// half precision, and `bf16` is bfloat16.
enum class Dtype : std::uint8_t {
  boolean,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  f16,
  bf16,
  f32,
  f64,
};

/// The number of dtypes. Their values run from 0 to kDtypeCount - 1.
inline constexpr int kDtypeCount = 13;

/// Returns the size of one element in bytes, or 0 if `dtype` is not a valid dtype.
constexpr std::size_t dtype_size(Dtype dtype) {
  const auto number = static_cast<unsigned>(dtype);
  // Two bits for each dtype hold the logarithm of its size.
  return number < kDtypeCount ? std::size_t{1} << ((0x397E940U >> (2 * number)) & 3U) : 0;
}

/// Returns whether `dtype` is a signed or unsigned integer type. `boolean` is not one.
constexpr bool is_integer(Dtype dtype) { return dtype >= Dtype::i8 && dtype <= Dtype::u64; }

/// Returns whether `dtype` is i8, i16, i32 or i64.
constexpr bool is_signed_integer(Dtype dtype) {
  return is_integer(dtype) && static_cast<unsigned>(dtype) % 2 == 1;
}

/// Returns whether `dtype` is f16, bf16, f32 or f64.
constexpr bool is_floating(Dtype dtype) { return dtype >= Dtype::f16 && dtype <= Dtype::f64; }

/// Returns the short name, such as "bool" or "f32", or "unknown" if `dtype` is not valid.
const char* dtype_name(Dtype dtype);

/// True if tensors can hold a `T`. Plain `char` is excluded, because its sign depends on the
/// target.
template <class T>
inline constexpr bool is_element = (std::is_integral_v<T> &&
                                    sizeof(std::conditional_t<std::is_integral_v<T>, T, char>) <=
                                        8 &&
                                    !std::is_same_v<T, char>) ||
                                   std::is_same_v<T, Half> || std::is_same_v<T, BFloat16> ||
                                   std::is_same_v<T, float> || std::is_same_v<T, double>;

/// Returns the dtype of the C++ type `T`.
template <class T>
constexpr Dtype dtype_of() {
  using Plain = std::remove_cv_t<T>;
  static_assert(is_element<Plain>, "a tensor cannot hold this type");
  if constexpr (std::is_same_v<Plain, bool>) {
    return Dtype::boolean;
  } else if constexpr (std::is_integral_v<Plain>) {
    constexpr int kLogSize = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
    return static_cast<Dtype>(1 + 2 * kLogSize + (std::is_unsigned_v<Plain> ? 1 : 0));
  } else if constexpr (std::is_floating_point_v<Plain>) {
    return sizeof(T) == 4 ? Dtype::f32 : Dtype::f64;
  } else {
    return std::is_same_v<Plain, Half> ? Dtype::f16 : Dtype::bf16;
  }
}

}  // namespace pluck
