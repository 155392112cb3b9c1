// SPDX-License-Identifier: Apache-2.0
// How the type of a parameter, or of a field of an options struct, appears by name.
#pragma once

#include <pluck/kernel_info.h>

#include <limits>
#include <optional>
#include <type_traits>

#include "kernels/common/exact_number.h"

namespace pluck::detail {

// Specialised with `kNames`: the names of an enum's values, in order.
template <class Enum>
struct EnumNames;

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

// An attribute without a default. A call must give it, unless T is optional.
template <class T>
constexpr AttributeInfo parameter(const char* name) {
  AttributeInfo info;
  if constexpr (kIsOptional<T>) {
    info = parameter<typename T::value_type>(name);
  } else if constexpr (std::is_same_v<T, bool>) {
    info.type = AttributeType::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    info.type = AttributeType::integer;
  } else if constexpr (std::is_floating_point_v<T>) {
    info.type = AttributeType::real;
  } else if constexpr (std::is_enum_v<T>) {
    info.type = AttributeType::word;
    info.words = EnumNames<T>::kNames;
  } else {
    static_assert(std::is_same_v<T, IntList>);
    info.type = AttributeType::list;
  }
  info.name = name;
  info.required = !kIsOptional<T>;
  return info;
}

// An attribute with a default, which must be static if it is a list.
template <class T>
constexpr AttributeInfo option(const char* name, [[maybe_unused]] const T& fallback) {
  AttributeInfo info = parameter<T>(name);
  info.required = false;
  if constexpr (std::is_same_v<T, bool>) {
    info.default_value = AttributeValue::of_boolean(fallback);
  } else if constexpr (std::is_integral_v<T>) {
    info.default_value = AttributeValue::of_integer(fallback);
  } else if constexpr (std::is_floating_point_v<T>) {
    info.default_value = AttributeValue::of_real(fallback);
  } else if constexpr (std::is_enum_v<T>) {
    info.default_value = AttributeValue::of_word(info.words[static_cast<std::size_t>(fallback)]);
  } else if constexpr (std::is_same_v<T, IntList>) {
    info.default_value =
        AttributeValue::of_list({fallback.begin(), static_cast<std::size_t>(fallback.size())});
  }
  return info;
}

constexpr AttributeInfo as_size(AttributeInfo info) {
  info.is_size = true;
  return info;
}

// Reads a value that `KernelInfo` has checked against the attribute's type.
template <class T>
T decode(const AttributeValue& value) {
  if constexpr (kIsOptional<T>) {
    if (value.type == AttributeType::absent) return std::nullopt;
    return decode<typename T::value_type>(value);
  } else if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
    return static_cast<T>(value.integer);
  } else if constexpr (std::is_integral_v<T>) {
    // Saturating keeps a value that is out of range out of range, for the kernel to refuse.
    return static_cast<T>(
        greater<std::int64_t>(lesser<std::int64_t>(value.integer, std::numeric_limits<T>::max()),
                              std::numeric_limits<T>::min()));
  } else if constexpr (std::is_same_v<T, float>) {
    // An FPU that flushes to zero would lose a subnormal threshold.
    const ExactNumber number = exact_number(bit_cast<std::uint64_t>(value.real), Dtype::f64);
    return bit_cast<float>(static_cast<std::uint32_t>(round_to(number, Dtype::f32).bits));
  } else if constexpr (std::is_same_v<T, double>) {
    return value.real;
  } else {
    return IntList::of(value.list.begin(), value.list.size());
  }
}

}  // namespace pluck::detail
