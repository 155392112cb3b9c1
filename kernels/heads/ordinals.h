// SPDX-License-Identifier: Apache-2.0
// Scores as signed integers in their order, for typed loops. A number's ordinal is its order key
// less a constant, but costs nothing for an integer and half as much for a float.
#pragma once

#include <limits>

#include "kernels/common/keys/order_keys.h"

namespace pluck::detail {

// `Stored` is the element's type, or for a float the signed integer of its width.
template <class Stored, bool kFloat>
struct Ordinals {
  using Lane = Stored;
  static constexpr bool kIsFloat = kFloat;
  static constexpr std::int32_t kLeast = std::numeric_limits<Stored>::min();

  static std::int32_t at(const Byte* element) {
    const std::int32_t bits = load<Stored>(element);
    return kFloat && bits < 0 ? kLeast - bits : bits;
  }
  static std::uint32_t key_of(std::int32_t ordinal) {
    return static_cast<std::uint32_t>(ordinal) - static_cast<std::uint32_t>(kLeast);
  }
  static std::int32_t of_key(AnyKey key) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(key) +
                                     static_cast<std::uint32_t>(kLeast));
  }

  // NaNs lie beyond both infinities, so an ordinal that is at least a number's is NaN if above
  // `most`.
  bool is_nan(std::int32_t ordinal) const { return kFloat && ordinal > most; }
  // Whether the element is NaN or exceeds the number at `ordinal`.
  bool beats(const Byte* element, std::int32_t ordinal) const {
    return at(element) > ordinal || (kFloat && at(element) < -most);
  }
  std::int32_t least() const { return kFloat ? -most : kLeast; }

  std::int32_t most = std::numeric_limits<Stored>::max();
};

// Calls `visit(ordinals)` for a built dtype of scores.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_ordinals(Dtype dtype, Visit visit) {
#define PLUCK_ORDINALS_FOR(set, ...)                       \
  if constexpr ((kBuiltData & (set)) != 0) {               \
    if (is_among(dtype, set)) return visit((__VA_ARGS__)); \
  }
  PLUCK_ORDINALS_FOR(PLUCK_BUILD_I8, Ordinals<std::int8_t, false>())
  PLUCK_ORDINALS_FOR(PLUCK_BUILD_F32,
                     Ordinals<std::int32_t, true>{infinity_bits<std::int32_t>(dtype)})
  PLUCK_ORDINALS_FOR(PLUCK_BUILD_U8, Ordinals<std::uint8_t, false>())
  PLUCK_ORDINALS_FOR(PLUCK_BUILD_I16, Ordinals<std::int16_t, false>())
#undef PLUCK_ORDINALS_FOR
  if constexpr ((kBuiltData & kHalfDtypes) != 0) {
    visit(Ordinals<std::int16_t, true>{infinity_bits<std::int16_t>(dtype)});
  }
}

}  // namespace pluck::detail
