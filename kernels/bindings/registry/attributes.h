// How the types of attributes, and the fields of options structs, appear by name.
#pragma once

#include <pluck/index_policy.h>
#include <pluck/kernel_info.h>

#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>

#include "kernels/common/exact_number.h"

namespace pluck::detail {

// Specialise with `kList`: the names of an enum's values, in order.
template <class Enum>
struct Words;

template <>
struct Words<OutOfRange> {
  static constexpr const char* kList[] = {"error", "skip", "clamp"};
};

// `describe` declares an attribute, with its default if it has one; `decode` reads a checked value.
template <class T>
struct AttributeOf {
  static constexpr AttributeInfo describe(const char* name, const T* fallback) {
    AttributeInfo info;
    info.name = name;
    info.required = fallback == nullptr;
    if constexpr (std::is_same_v<T, bool>) {
      info.type = AttributeType::boolean;
      if (fallback != nullptr) info.default_value = AttributeValue::of_boolean(*fallback);
    } else if constexpr (std::is_integral_v<T>) {
      info.type = AttributeType::integer;
      if (fallback != nullptr) info.default_value = AttributeValue::of_integer(*fallback);
    } else if constexpr (std::is_floating_point_v<T>) {
      info.type = AttributeType::real;
      if (fallback != nullptr) info.default_value = AttributeValue::of_real(*fallback);
    } else if constexpr (std::is_enum_v<T>) {
      info.type = AttributeType::word;
      info.words = Words<T>::kList;
      if (fallback != nullptr) {
        info.default_value = AttributeValue::of_word(Words<T>::kList[static_cast<int>(*fallback)]);
      }
    } else {
      static_assert(std::is_same_v<T, IntList>);
      info.type = AttributeType::list;
    }
    return info;
  }

  static T decode(const AttributeValue& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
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
};

template <class T>
struct AttributeOf<std::optional<T>> {
  static constexpr AttributeInfo describe(const char* name, const std::optional<T>* /*fallback*/) {
    AttributeInfo info = AttributeOf<T>::describe(name, nullptr);
    info.required = false;
    return info;
  }

  static std::optional<T> decode(const AttributeValue& value) {
    if (value.type == AttributeType::absent) return std::nullopt;
    return AttributeOf<T>::decode(value);
  }
};

template <class Owner, class T>
struct Field {
  using Type = T;
  template <class Options>
  constexpr auto& of(Options& options) const {
    return options.*member;
  }

  const char* name;
  T Owner::*member;
};

template <class Owner, class T>
constexpr Field<Owner, T> field(const char* name, T Owner::*member) {
  return {name, member};
}

// Specialised by PLUCK_FIELDS for each options struct.
template <class Options>
struct OwnFields {};

template <>
struct OwnFields<IndexOptions> {
  static constexpr std::tuple<> kList{};
};

template <class T, class = void>
inline constexpr bool kIsOptions = false;
template <class T>
inline constexpr bool kIsOptions<T, std::void_t<decltype(OwnFields<T>::kList)>> = true;

// The fields of an options struct, then those of the index policy if it has one.
template <class Options>
constexpr auto fields_of() {
  if constexpr (std::is_base_of_v<IndexPolicy, Options>) {
    return std::tuple_cat(OwnFields<Options>::kList,
                          std::make_tuple(field("wrap_negative", &IndexPolicy::wrap_negative),
                                          field("out_of_range", &IndexPolicy::out_of_range)));
  } else {
    return OwnFields<Options>::kList;
  }
}

}  // namespace pluck::detail

// Lists the fields of an options struct: PLUCK_FIELDS(SortOptions, PLUCK_FIELD(axis), ...);
#define PLUCK_FIELDS(Type, ...)                                 \
  template <>                                                   \
  struct OwnFields<Type> {                                      \
    using Options = Type;                                       \
    static constexpr auto kList = std::make_tuple(__VA_ARGS__); \
  }
#define PLUCK_FIELD(name) field(#name, &Options::name)
