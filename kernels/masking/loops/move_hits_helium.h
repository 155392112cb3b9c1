// Helium's gathers and scatters for move_hits.cpp.
#pragma once

#include "kernels/masking/loops/hits.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

// The hits that `move_vector` takes, or 0 if there is none for T.
template <class T>
inline constexpr std::size_t kHitsPerVector = 0;

// Moves the elements of one vector of hits between dense lines.
template <bool kGather, class T>
void move_vector(T* sparse, T* packed, const Hit* hits);

#if defined(PLUCK_USES_HELIUM)

template <>
inline constexpr std::size_t kHitsPerVector<std::uint8_t> = 8;
template <>
inline constexpr std::size_t kHitsPerVector<std::uint16_t> = 8;
template <>
inline constexpr std::size_t kHitsPerVector<std::uint32_t> = 4;

template <bool kGather, class T>
inline void move_vector(T* sparse, T* packed, const Hit* hits) {
  if constexpr (sizeof(T) == 4) {
    const uint32x4_t at = vldrhq_u32(hits);
    if (kGather) return vstrwq_u32(packed, vldrwq_gather_shifted_offset_u32(sparse, at));
    vstrwq_scatter_shifted_offset_u32(sparse, at, vldrwq_u32(packed));
  } else if constexpr (sizeof(T) == 2) {
    const uint16x8_t at = vldrhq_u16(hits);
    if (kGather) return vstrhq_u16(packed, vldrhq_gather_shifted_offset_u16(sparse, at));
    vstrhq_scatter_shifted_offset_u16(sparse, at, vldrhq_u16(packed));
  } else {
    const uint16x8_t at = vldrhq_u16(hits);
    if (kGather) return vstrbq_u16(packed, vldrbq_gather_offset_u16(sparse, at));
    vstrbq_scatter_offset_u16(sparse, at, vldrbq_u16(packed));
  }
}

#endif

}  // namespace pluck::detail
