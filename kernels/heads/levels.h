// Scores as signed integers in their order, for typed loops. A number's level is its order key less
// a constant, but costs nothing for an integer and half as much for a float.
#pragma once

#include <limits>

#include "kernels/common/keys/order_keys.h"

namespace pluck::detail {

// `Stored` is the element's type, or for a float the signed integer of its width.
template <class Stored, bool kFloat>
struct Levels {
  using Lane = Stored;
  static constexpr bool kIsFloat = kFloat;
  static constexpr std::int32_t kLeast = std::numeric_limits<Stored>::min();

  static std::int32_t at(const Byte* element) {
    const std::int32_t bits = load<Stored>(element);
    return kFloat && bits < 0 ? kLeast - bits : bits;
  }
  static std::uint32_t key_of(std::int32_t level) {
    return static_cast<std::uint32_t>(level) - static_cast<std::uint32_t>(kLeast);
  }
  static std::int32_t of_key(AnyKey key) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(key) +
                                     static_cast<std::uint32_t>(kLeast));
  }

  // NaNs lie beyond both infinities, so a level that is at least a number's is NaN if above `most`.
  bool is_nan(std::int32_t level) const { return kFloat && level > most; }
  // Whether the element is NaN or exceeds the number at `level`.
  bool beats(const Byte* element, std::int32_t level) const {
    return at(element) > level || (kFloat && at(element) < -most);
  }
  std::int32_t least() const { return kFloat ? -most : kLeast; }

  std::int32_t most = std::numeric_limits<Stored>::max();
};

// Calls `visit(levels)` for a built dtype of scores.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_levels(Dtype dtype, Visit visit) {
#define PLUCK_LEVELS_FOR(set, ...)                         \
  if constexpr ((kBuiltData & (set)) != 0) {               \
    if (is_among(dtype, set)) return visit((__VA_ARGS__)); \
  }
  PLUCK_LEVELS_FOR(PLUCK_BUILD_I8, Levels<std::int8_t, false>())
  PLUCK_LEVELS_FOR(PLUCK_BUILD_F32, Levels<std::int32_t, true>{infinity_bits<std::int32_t>(dtype)})
  PLUCK_LEVELS_FOR(PLUCK_BUILD_U8, Levels<std::uint8_t, false>())
  PLUCK_LEVELS_FOR(PLUCK_BUILD_I16, Levels<std::int16_t, false>())
#undef PLUCK_LEVELS_FOR
  if constexpr ((kBuiltData & kHalfDtypes) != 0) {
    visit(Levels<std::int16_t, true>{infinity_bits<std::int16_t>(dtype)});
  }
}

}  // namespace pluck::detail
