// SPDX-License-Identifier: Apache-2.0
// The types of lanes, and the bits of the floats in them.
#pragma once

#include <type_traits>

#include "platform/compiler.h"

namespace pluck::detail {

using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::int8_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

template <std::size_t kBytes>
using UnsignedOf =
    std::conditional_t<kBytes <= 2, std::conditional_t<kBytes == 1, std::uint8_t, std::uint16_t>,
                       std::conditional_t<kBytes == 4, std::uint32_t, std::uint64_t>>;

// The integer of `kBytes` bytes that has the signedness of `T`.
template <class T, std::size_t kBytes>
using IntegerLike = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<UnsignedOf<kBytes>>,
                                       UnsignedOf<kBytes>>;

// The type in which arithmetic on `T` cannot overflow.
template <class T>
using Wrapping = std::conditional_t<std::is_floating_point_v<T>, T, UnsignedOf<sizeof(T)>>;

constexpr std::int32_t power_of_two_bits(int exponent) {
  return std::int32_t{127 + exponent} << 23;
}
inline constexpr std::int32_t kInfinityBits = power_of_two_bits(128);

}  // namespace pluck::detail
