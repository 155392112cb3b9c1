// Checks of the heads' attributes. Each fails with `invalid_argument`.
#pragma once

#include "kernels/common/float_bits.h"
#include "runtime/call.h"

namespace pluck::detail {

inline bool check_at_least(Call& call, std::ptrdiff_t value, std::ptrdiff_t least, Name name) {
  return value >= least || call.fail(Error::invalid_argument, name, value, least);
}

inline bool check_at_most(Call& call, std::ptrdiff_t value, std::ptrdiff_t most, Name name) {
  return value <= most || call.fail(Error::invalid_argument, name, value, most);
}

template <class Enum>
bool check_enum(Call& call, Enum value, Enum last, Name name) {
  return check_at_most(call, static_cast<int>(value), static_cast<int>(last), name);
}

inline bool check_threshold(Call& call, float value, Name name) {
  return !is_nan(value) || call.fail_nan(name);
}

inline bool check_fraction(Call& call, float value, Name name) {
  return is_fraction(value) || call.fail_real(Cause::not_a_fraction, name, value);
}

}  // namespace pluck::detail
