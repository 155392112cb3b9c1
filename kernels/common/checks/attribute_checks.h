// SPDX-License-Identifier: Apache-2.0
// Checks of a call's attributes. Each fails with `invalid_argument`.
#pragma once

#include <type_traits>

#include "kernels/common/float_bits.h"
#include "runtime/call.h"

namespace pluck::detail {

inline bool check_at_least(Call& call, std::ptrdiff_t value, std::ptrdiff_t least, Name name) {
  return value >= least || call.fail(Error::invalid_argument, name, value, least);
}

inline bool check_at_most(Call& call, std::ptrdiff_t value, std::ptrdiff_t most, Name name) {
  return value <= most || call.fail(Error::invalid_argument, name, value, most);
}

// Out of line, for the plans that check many attributes.
bool check_range(Call& call, std::ptrdiff_t value, std::ptrdiff_t least, std::ptrdiff_t most,
                 Name name);

// For the width or height of an image, which must fit 16 bits.
PLUCK_NOINLINE inline bool check_image_side(Call& call, std::ptrdiff_t side, Name name) {
  return check_at_least(call, side, 1, name) && check_at_most(call, side, UINT16_MAX, name);
}

// For an enum of an unsigned type, whose values run from 0 to `last`.
template <class Enum>
bool check_enum(Call& call, Enum value, Enum last, Name name) {
  static_assert(std::is_unsigned_v<std::underlying_type_t<Enum>>);
  return check_at_most(call, static_cast<int>(value), static_cast<int>(last), name);
}

inline bool check_not_nan(Call& call, float value, Name name) {
  return !is_nan(value) || call.fail_nan(name);
}

inline bool check_finite(Call& call, float value, Name name) {
  return is_finite(value) || call.fail_real(Cause::bad_real, name, value);
}

inline bool check_fraction(Call& call, float value, Name name) {
  return is_fraction(value) || call.fail_real(Cause::not_a_fraction, name, value);
}

}  // namespace pluck::detail
