// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/in_range.h"

#include "kernels/common/exact_number.h"
#include "kernels/common/map_loop.h"
#include "kernels/elementwise/loops/adjacent_element.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/in_range.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Ranks are sign-extended here. Both ends are included.
struct Ranks {
  std::uint64_t first;
  std::uint64_t last;
};

std::uint64_t sign_bit_of(Dtype dtype) { return std::uint64_t{1} << (8 * dtype_size(dtype) - 1); }

// All values but NaN.
Ranks ranks_of_numbers(Dtype dtype) {
  const std::uint64_t sign = sign_bit_of(dtype);
  if (is_floating(dtype)) {
    const FloatFormat format(dtype);
    const std::uint64_t infinity = static_cast<std::uint64_t>(format.top_exponent)
                                   << format.fraction_bits;
    return {~infinity, infinity};
  }
  return is_signed_integer(dtype) ? Ranks{0 - sign, sign - 1} : Ranks{0, 2 * sign - 1};
}

// The elements that equal the one with these bits.
Ranks ranks_of_value(Dtype dtype, std::uint64_t bits) {
  if (dtype == Dtype::boolean && bits != 0) return {1, UINT8_MAX};
  if (!is_floating(dtype)) return {bits, bits};
  const std::uint64_t magnitude = bits & ~sign_bit_of(dtype);
  if (magnitude == 0) return {UINT64_MAX, 0};
  const std::uint64_t rank = magnitude == bits ? magnitude : ~magnitude;
  return {rank, rank};
}

}  // namespace

RankRange range_where(Dtype dtype, Relation relation, double value) {
  const bool takes_less = relation == Relation::less || relation == Relation::less_equal;
  const bool takes_greater = relation == Relation::greater || relation == Relation::greater_equal;

  // Only the element next to the value depends on which of the two is greater.
  const Rounded nearest = adjacent_element(value, dtype);
  const bool is_negative = bit_cast<std::int64_t>(value) < 0;
  bool takes_nearest = relation != Relation::less && relation != Relation::greater;
  if (nearest.excess != 0) {
    takes_nearest = (nearest.excess > 0) != is_negative ? takes_greater : takes_less;
  }

  const Ranks all = ranks_of_numbers(dtype);
  const Ranks near = ranks_of_value(dtype, nearest.bits);
  if (!takes_nearest && !(takes_less && near.first != all.first) &&
      !(takes_greater && near.last != all.last)) {
    return {0, UINT64_MAX, relation == Relation::not_equal};
  }
  const std::uint64_t first = takes_less ? all.first : (takes_nearest ? near.first : near.last + 1);
  const std::uint64_t last =
      takes_greater ? all.last : (takes_nearest ? near.last : near.first - 1);
  if (relation == Relation::not_equal) return {last + 1, first - last - 2, 1};
  return {first, last - first, 1};
}

RankRange range_of_nonzero(Dtype dtype) {
  const Ranks zero = ranks_of_value(dtype, 0);
  return {zero.last + 1, zero.first - zero.last - 2, 1};
}

MapLoop in_range_loop(Isa isa, Dtype dtype, RankRange& range) {
  // Among f32s of one sign, a range of ranks is one of bits, which need no converting.
  const auto first = static_cast<std::uint32_t>(range.first);
  const auto span = static_cast<std::uint32_t>(range.span);
  const bool has_one_sign = is_built_among<PLUCK_BUILD_F32>(dtype) && span <= (~first & INT32_MAX);
  if (has_one_sign && first > INT32_MAX) range.first = (first + span) ^ INT32_MAX;
  return PLUCK_FOR_ISA(isa, choose_in_range)(dtype, has_one_sign);
}

}  // namespace pluck::detail
