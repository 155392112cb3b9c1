// Decoding indices four at a time. Helium's gathers take any step, and widen as they load.
#pragma once

#include "kernels/indexing/loops/index_decode.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

template <class T>
PLUCK_ALWAYS_INLINE int32x4_t gather_widened(const Byte* from, uint32x4_t offsets,
                                             mve_pred16_t lanes) {
  const T* const base = reinterpret_cast<const T*>(from);
  if constexpr (std::is_same_v<T, std::int8_t>) {
    return vldrbq_gather_offset_z_s32(base, offsets, lanes);
  } else if constexpr (std::is_same_v<T, std::uint8_t>) {
    return vreinterpretq_s32_u32(vldrbq_gather_offset_z_u32(base, offsets, lanes));
  } else if constexpr (std::is_same_v<T, std::int16_t>) {
    return vldrhq_gather_offset_z_s32(base, offsets, lanes);
  } else if constexpr (std::is_same_v<T, std::uint16_t>) {
    return vreinterpretq_s32_u32(vldrhq_gather_offset_z_u32(base, offsets, lanes));
  } else {
    return vldrwq_gather_offset_z_s32(base, offsets, lanes);
  }
}

template <class T, bool kAdd>
PLUCK_NOINLINE void decode_in_range(const IndexCoding& coding, const Byte* indices,
                                    std::ptrdiff_t step, std::ptrdiff_t count,
                                    std::ptrdiff_t* tile) {
  const uint32x4_t offsets = vmulq_n_u32(vidupq_n_u32(0, 1), static_cast<std::uint32_t>(step));
  const int32x4_t limit = vdupq_n_s32(coding.limit);
  const std::int32_t stride = coding.stride;
  auto* entries = reinterpret_cast<std::int32_t*>(tile);
  gather_barrier();
  for (; count > 0; count -= 4, entries += 4, indices += 4 * step) {
    const mve_pred16_t lanes = vctp32q(static_cast<std::uint32_t>(count));
    int32x4_t index = gather_widened<T>(indices, offsets, lanes);
    if constexpr (std::is_signed_v<T>) {
      index = vaddq_s32(index, vandq_s32(limit, vshrq_n_s32(index, 31)));
    }
    vstrwq_p_s32(entries,
                 kAdd ? vmlaq_n_s32(vldrwq_z_s32(entries, lanes), index, stride)
                      : vmulq_n_s32(index, stride),
                 lanes);
  }
  gather_barrier();
}

}  // namespace pluck::detail
