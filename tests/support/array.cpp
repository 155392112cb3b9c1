// SPDX-License-Identifier: Apache-2.0
#include "tests/support/array.h"

#include <cmath>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace pluck::test {
namespace {

struct TypeInfo {
  const char* name;
  std::size_t width;
  int fraction_bits;
  int exponent_bias;
};

constexpr TypeInfo kTypes[kTypeCount] = {
    {"bool", 1, 0, 0},   {"i8", 1, 0, 0},    {"u8", 1, 0, 0},     {"i16", 2, 0, 0},
    {"u16", 2, 0, 0},    {"i32", 4, 0, 0},   {"u32", 4, 0, 0},    {"i64", 8, 0, 0},
    {"u64", 8, 0, 0},    {"f16", 2, 10, 15}, {"bf16", 2, 7, 127}, {"f32", 4, 23, 127},
    {"f64", 8, 52, 1023}};

const TypeInfo& info(Type type) { return kTypes[static_cast<int>(type)]; }

Bits magnitude(Type type, Bits bits) { return bits & (sign_bit(type) - 1); }

std::string digits(Bits value, unsigned base) {
  std::string text;
  do {
    text.insert(text.begin(), "0123456789abcdef"[value % base]);
    value /= base;
  } while (value != 0);
  return text;
}

template <class Number>
int three_way(Number a, Number b) {
  return a < b ? -1 : a > b ? 1 : 0;
}

std::size_t byte_offset(const Array& array, Int index) {
  const Int offset = index * static_cast<Int>(info(array.type).width);
  if (index < 0 || offset >= static_cast<Int>(array.bytes.size())) {
    throw std::logic_error("element " + to_text(index) + " of [" + to_text(array.shape) + "]");
  }
  return static_cast<std::size_t>(offset);
}

bool is_close(const Array& expected, Bits bits, Bits actual) {
  if (bits == actual) return true;
  if (expected.tolerance == 0 && expected.relative_tolerance == 0) return false;
  const double wanted = to_real(expected.type, bits);
  const double found = to_real(expected.type, actual);
  return std::isfinite(wanted) && std::isfinite(found) &&
         std::fabs(found - wanted) <=
             expected.tolerance + expected.relative_tolerance * std::fabs(wanted);
}

bool matches(const Array& expected, Int index, Bits actual) {
  // The call is outside the range for which its kernel promises anything.
  if (std::isinf(expected.tolerance)) return true;
  const bool is_any_nan = !expected.any_nan.empty() && expected.any_nan[to_size(index)];
  if (is_any_nan ? is_nan(expected.type, actual)
                 : is_close(expected, expected.get(index), actual)) {
    return true;
  }
  for (auto [other, end] = expected.alternatives.equal_range(index); other != end; ++other) {
    const bool are_nans = is_nan(expected.type, other->second) && is_nan(expected.type, actual);
    if (are_nans || is_close(expected, other->second, actual)) return true;
  }
  return false;
}

}  // namespace

const char* name_of(Type type) { return info(type).name; }
std::size_t width_of(Type type) { return info(type).width; }
Bits sign_bit(Type type) { return Bits{1} << (8 * info(type).width - 1); }
Bits all_ones(Type type) { return sign_bit(type) * 2 - 1; }
Bits largest_integer(Type type) { return is_signed(type) ? sign_bit(type) - 1 : all_ones(type); }
Bits infinity_bits(Type type) { return sign_bit(type) - (Bits{1} << info(type).fraction_bits); }

bool holds(Type integer_type, Int value) {
  if (value >= 0) return static_cast<Bits>(value) <= largest_integer(integer_type);
  return is_signed(integer_type) && static_cast<Bits>(~value) <= largest_integer(integer_type);
}

Int to_integer(Type type, Bits bits) {
  if (type == Type::boolean) return bits != 0;
  if (is_signed(type)) return static_cast<Int>((bits ^ sign_bit(type)) - sign_bit(type));
  return bits > INT64_MAX ? INT64_MAX : static_cast<Int>(bits);
}

double to_real(Type type, Bits bits) {
  if (type == Type::u64) return static_cast<double>(bits);
  if (!is_float(type)) return static_cast<double>(to_integer(type, bits));
  if (is_nan(type, bits)) return NAN;
  const TypeInfo& format = info(type);
  const Bits one = Bits{1} << format.fraction_bits;
  const int exponent = static_cast<int>(magnitude(type, bits) >> format.fraction_bits);
  const Bits significand = (bits & (one - 1)) + (exponent == 0 ? 0 : one);
  const int scale = (exponent == 0 ? 1 : exponent) - format.exponent_bias - format.fraction_bits;
  const double value = magnitude(type, bits) == infinity_bits(type)
                           ? HUGE_VAL
                           : std::ldexp(static_cast<double>(significand), scale);
  return (bits & sign_bit(type)) != 0 ? -value : value;
}

Bits from_real(Type float_type, double value) {
  Bits wide = 0;
  std::memcpy(&wide, &value, sizeof wide);
  if (float_type == Type::f64) return wide;
  const TypeInfo& format = info(float_type);
  const Bits infinity = infinity_bits(float_type);
  if (std::isnan(value)) return infinity | Bits{1} << (format.fraction_bits - 1);
  const Bits sign = wide >> 63 != 0 ? sign_bit(float_type) : 0;
  const int exponent = static_cast<int>(wide >> 52 & 0x7ff) - 1023 + format.exponent_bias;
  const int dropped = 52 - format.fraction_bits + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > 54) return sign;
  const Bits significand = (wide & ((Bits{1} << 52) - 1)) | Bits{1} << 52;
  const Bits half = Bits{1} << (dropped - 1);
  const Bits rest = significand & (2 * half - 1);
  Bits rounded = significand >> dropped;
  if (rest > half || (rest == half && rounded % 2 == 1)) ++rounded;
  if (exponent > 1) rounded += static_cast<Bits>(exponent - 1) << format.fraction_bits;
  return sign | (rounded < infinity ? rounded : infinity);
}

bool is_nan(Type type, Bits bits) {
  return is_float(type) && magnitude(type, bits) > infinity_bits(type);
}

bool is_nonzero(Type type, Bits bits) {
  return (is_float(type) ? magnitude(type, bits) : bits) != 0;
}

int compare(Type type, Bits a, Bits b) {
  if (type == Type::u64) return three_way(a, b);
  if (!is_float(type)) return three_way(to_integer(type, a), to_integer(type, b));
  const Bits sign = sign_bit(type);
  const Bits infinity = infinity_bits(type);
  const auto rank = [&](Bits bits) {
    const Bits size = bits & (sign - 1);
    if (size > infinity) return Int{INT64_MAX};
    return (bits & sign) != 0 ? -static_cast<Int>(size) : static_cast<Int>(size);
  };
  return three_way(rank(a), rank(b));
}

Int element_count(const Ints& shape) {
  Int count = 1;
  const Int* sizes = shape.data();
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (__builtin_mul_overflow(count, sizes[axis], &count)) count = INT64_MAX;
  }
  return count;
}

std::string to_text(Int value) {
  const Bits bits = static_cast<Bits>(value);
  return value < 0 ? "-" + digits(0 - bits, 10) : digits(bits, 10);
}

std::string to_text(const Ints& list) {
  std::string text;
  for (const Int value : list) text += (text.empty() ? "" : ",") + to_text(value);
  return text;
}

std::string to_text(Type type, Bits bits) {
  if (is_float(type)) return "0x" + digits(bits, 16);
  return is_signed(type) ? to_text(to_integer(type, bits)) : digits(bits, 10);
}

Array::Array(Type element_type, Ints sizes)
    : type(element_type), shape(std::move(sizes)), bytes(to_size(count()) * width_of(type)) {}

// Every target is little-endian.
Bits Array::get(Int index) const {
  Bits bits = 0;
  std::memcpy(&bits, bytes.data() + byte_offset(*this, index), info(type).width);
  return bits;
}

void Array::set(Int index, Bits bits) {
  std::memcpy(bytes.data() + byte_offset(*this, index), &bits, info(type).width);
}

void Array::set_computed(Int index, Bits bits) {
  set(index, bits);
  if (!is_nan(type, bits)) return;
  any_nan.resize(to_size(count()));
  any_nan[to_size(index)] = true;
}

std::string first_difference(const Array& expected, const Array& actual) {
  if (expected.type != actual.type) {
    return std::string("dtype is ") + name_of(actual.type) + ", expected " + name_of(expected.type);
  }
  if (expected.shape != actual.shape) {
    return "shape is [" + to_text(actual.shape) + "], expected [" + to_text(expected.shape) + "]";
  }
  if (expected.bytes == actual.bytes) return "";
  for (Int i = 0, count = expected.count(); i < count; ++i) {
    if (matches(expected, i, actual.get(i))) continue;
    return "element " + to_text(i) + " is " + to_text(actual.type, actual.get(i)) + ", expected " +
           to_text(expected.type, expected.get(i));
  }
  return "";
}

}  // namespace pluck::test
