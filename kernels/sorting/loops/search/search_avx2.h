// SPDX-License-Identifier: Apache-2.0
// Searching a table with the gathers of AVX2.
#pragma once

#include "kernels/common/element_bits.h"
#include "kernels/sorting/loops/search/table_comparison.h"
#include "platform/vector/vector.h"

PLUCK_BEGIN_AVX2
namespace pluck::detail::avx2 {
namespace {

using Lanes = Vec<std::int32_t>;

// AVX2 gathers only whole lanes. They are slow to finish, so several run at once.
template <class T>
inline constexpr bool kCanGather = sizeof(T) == 4;
inline constexpr int kSearchVectors = 4;

template <class T>
Lanes load_widened(const Byte* from) {
  return vload<std::int32_t>(from);
}

template <class T>
Lanes gather_widened(const Byte* base, Lanes indices) {
  // A gather waits for its destination's old value, which GCC clears only if the mask is unknown.
  __m256i all = _mm256_set1_epi32(-1);
  __asm__("" : "+x"(all));
  return from_native<std::int32_t>(_mm256_mask_i32gather_epi32(
      _mm256_setzero_si256(), reinterpret_cast<const int*>(base), native(indices), all, 4));
}

inline constexpr int kFirstLevels = 6;

// The entry that each lane of `path` numbers, of `count`: a permutation for each eight of them.
inline Lanes pick(const std::int32_t* entries, int count, Lanes path) {
  Lanes picked = path;
  PLUCK_UNROLL(4)
  for (int from = 0; from < count; from += 8) {
    const Lanes eight = from_native<std::int32_t>(
        _mm256_permutevar8x32_epi32(native(vload<std::int32_t>(entries + from)), native(path)));
    picked = from == 0 ? eight : vselect(vgreater(path, splat(from - 1)), eight, picked);
  }
  return picked;
}

#include "kernels/sorting/loops/search/search_lanes.isa.h"

}  // namespace
}  // namespace pluck::detail::avx2
PLUCK_END_AVX2

namespace pluck::detail {

template <class T>
std::ptrdiff_t search_in_lanes(const TableSearch& search, const TableComparison<T>& comparison) {
  return search.isa == Isa::avx2 ? avx2::search_by_gathers(search, comparison) : 0;
}

}  // namespace pluck::detail
