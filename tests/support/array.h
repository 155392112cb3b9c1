// SPDX-License-Identifier: Apache-2.0
// Dense tensors of raw bits, for tests. Nothing here shares code with the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace pluck::test {

using Int = std::int64_t;
using Bits = std::uint64_t;  // One element's bit pattern, zero-extended.
using Ints = std::vector<Int>;

enum class Type { boolean, i8, u8, i16, u16, i32, u32, i64, u64, f16, bf16, f32, f64 };
inline constexpr int kTypeCount = 13;

const char* name_of(Type type);
std::size_t width_of(Type type);
inline bool is_float(Type type) { return type >= Type::f16; }
inline bool is_integer(Type type) { return type != Type::boolean && !is_float(type); }
inline bool is_signed(Type type) { return is_integer(type) && static_cast<int>(type) % 2 == 1; }
inline bool is_mask(Type type) { return type <= Type::u8; }

Bits all_ones(Type type);
Bits sign_bit(Type type);
Bits largest_integer(Type type);
Bits infinity_bits(Type type);
bool holds(Type integer_type, Int value);

/// The value of an integer or bool element; a u64 above INT64_MAX gives INT64_MAX.
Int to_integer(Type type, Bits bits);
/// The value of any element: exact but for 64-bit integers, whatever the FPU's flush mode.
double to_real(Type type, Bits bits);
/// `value` rounded to nearest-even in a float type.
Bits from_real(Type float_type, double value);
bool is_nan(Type type, Bits bits);
bool is_nonzero(Type type, Bits bits);
/// Negative, zero or positive, in the order of all kernels: -0 equals +0, NaNs are equal and last.
int compare(Type type, Bits a, Bits b);

/// The product of the sizes, or INT64_MAX if that overflows.
Int element_count(const Ints& shape);
constexpr std::size_t to_size(Int value) { return static_cast<std::size_t>(value); }

std::string to_text(Int value);
std::string to_text(const Ints& list);      // "2,3"
std::string to_text(Type type, Bits bits);  // As a case file spells it.

struct Array {
  Array() = default;
  Array(Type element_type, Ints sizes);  // All zero.

  Int rank() const { return static_cast<Int>(shape.size()); }
  Int size(Int axis) const { return shape.at(to_size(axis)); }
  Int count() const { return element_count(shape); }
  Bits get(Int index) const;
  Int integer(Int index) const { return to_integer(type, get(index)); }
  double real(Int index) const { return to_real(type, get(index)); }
  /// Keeps the low bits that fit.
  void set(Int index, Bits bits);
  void set_integer(Int index, Int value) { set(index, static_cast<Bits>(value)); }
  /// Stores a computed value: if it is a NaN, any NaN matches it.
  void set_computed(Int index, Bits bits);

  Type type = Type::u8;
  Ints shape;
  std::vector<unsigned char> bytes;

  // How loosely an expected result matches. By default it is bit for bit.
  std::vector<bool> any_nan;  // Empty, or one flag an element.
  // A finite w matches any g with |g - w| <= tolerance + relative_tolerance * |w|.
  double tolerance = 0;
  double relative_tolerance = 0;
  // Other results that an element may have, by its index: one with subnormals flushed, say.
  std::multimap<Int, Bits> alternatives;
};

/// Describes the first difference of dtype, shape or values; empty if `actual` matches.
std::string first_difference(const Array& expected, const Array& actual);

}  // namespace pluck::test
