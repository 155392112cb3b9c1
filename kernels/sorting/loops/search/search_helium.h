// SPDX-License-Identifier: Apache-2.0
// Searching a table with the gathers of Helium.
#pragma once

#include "kernels/common/element_bits.h"
#include "kernels/sorting/loops/search/table_comparison.h"
#include "platform/vector/vector.h"

namespace pluck::detail::baseline {
namespace {

using Lanes = Vec<std::int32_t>;

template <class T>
inline constexpr bool kCanGather = sizeof(T) <= 4;
inline constexpr int kSearchVectors = 1;

template <class T>
Lanes load_widened(const Byte* from) {
  const T* const base = reinterpret_cast<const T*>(from);
  if constexpr (sizeof(T) == 1) return from_native<std::int32_t>(vldrbq_s32(base));
  if constexpr (sizeof(T) == 2) return from_native<std::int32_t>(vldrhq_s32(base));
  if constexpr (sizeof(T) == 4) return from_native<std::int32_t>(vldrwq_s32(base));
}

template <class T>
Lanes gather_widened(const Byte* from, Lanes indices) {
  const T* const base = reinterpret_cast<const T*>(from);
  const uint32x4_t at = native(vcast<std::uint32_t>(indices));
  if constexpr (sizeof(T) == 1) {
    return from_native<std::int32_t>(vldrbq_gather_offset_s32(base, at));
  }
  if constexpr (sizeof(T) == 2) {
    return from_native<std::int32_t>(vldrhq_gather_shifted_offset_s32(base, at));
  }
  if constexpr (sizeof(T) == 4) {
    return from_native<std::int32_t>(vldrwq_gather_shifted_offset_s32(base, at));
  }
}

// Only the first probe meets the same entry in every lane.
inline constexpr int kFirstLevels = 1;
inline Lanes pick(const std::int32_t* entries, int /*count*/, Lanes /*path*/) {
  return splat(*entries);
}

#include "kernels/sorting/loops/search/search_lanes.isa.h"

}  // namespace
}  // namespace pluck::detail::baseline

namespace pluck::detail {

template <class T>
std::ptrdiff_t search_in_lanes(const TableSearch& search, const TableComparison<T>& comparison) {
  return baseline::search_by_gathers(search, comparison);
}

}  // namespace pluck::detail
