// Packed rows of single elements by Helium's gathers and scatters, four items at a time.
#pragma once

#include "kernels/micro/indexed_block.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_ISA_HELIUM)
namespace pluck::detail {

// Moves the `lanes` of four items of `kBytes` bytes. A scatter stores its lanes in order, so the
// last of equal positions wins.
template <std::ptrdiff_t kBytes, bool kWrite, class... Lanes>
PLUCK_ALWAYS_INLINE void move_four(Byte* plain_bytes, Byte* indexed_bytes, uint32x4_t offsets,
                                   Lanes... lanes) {
#define PLUCK_MOVE_FOUR(T, size)                                                                   \
  T* const plain = reinterpret_cast<T*>(plain_bytes);                                              \
  T* const indexed = reinterpret_cast<T*>(indexed_bytes);                                          \
  if constexpr (sizeof...(lanes) == 0 && kWrite) {                                                 \
    vstr##size##q_scatter_offset_u32(indexed, offsets, vldr##size##q_u32(plain));                  \
  } else if constexpr (sizeof...(lanes) == 0) {                                                    \
    vstr##size##q_u32(plain, vldr##size##q_gather_offset_u32(indexed, offsets));                   \
  } else {                                                                                         \
    const mve_pred16_t mask = (lanes, ...);                                                        \
    if constexpr (kWrite) {                                                                        \
      vstr##size##q_scatter_offset_p_u32(indexed, offsets, vldr##size##q_z_u32(plain, mask),       \
                                         mask);                                                    \
    } else {                                                                                       \
      vstr##size##q_p_u32(plain, vldr##size##q_gather_offset_z_u32(indexed, offsets, mask), mask); \
    }                                                                                              \
  }
  if constexpr (kBytes == 1) {
    PLUCK_MOVE_FOUR(std::uint8_t, b)
  } else if constexpr (kBytes == 2) {
    PLUCK_MOVE_FOUR(std::uint16_t, h)
  } else {
    PLUCK_MOVE_FOUR(std::uint32_t, w)
  }
#undef PLUCK_MOVE_FOUR
}

// Offsets wrap around the address space, so negative steps need no care.
template <std::ptrdiff_t kBytes, bool kWrite>
PLUCK_NOINLINE void move_lanes(const IndexedBlock& block) {
  using namespace baseline;  // NOLINT(google-build-using-namespace)
  using Lane = std::uint32_t;
  const auto scale = static_cast<Lane>(block.scale);
  const std::ptrdiff_t step = block.columns.step[kIndexed];
  const uint32x4_t spread = vmulq_n_u32(vidupq_n_u32(0, 1), static_cast<Lane>(step));
  const auto groups = static_cast<std::size_t>(block.columns.size) / 4;
  const std::ptrdiff_t tail = block.columns.size & 3;
  const auto rows = [&](std::ptrdiff_t group_step, auto offsets_of) PLUCK_INLINE_LAMBDA {
    for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
      std::size_t left = groups;
      do {
        move_four<kBytes, kWrite>(plain, indexed, offsets_of(native(vload<Lane>(index))));
        plain += 4 * kBytes;
        indexed += group_step;
        index += 16;
      } while (--left != 0);
      if (tail != 0) {
        const Mask<Lane> lanes = first_lanes<Lane>(tail);
        move_four<kBytes, kWrite>(plain, indexed, offsets_of(native(vload(index, lanes))),
                                  lanes.raw);
      }
    });
  };
  gather_barrier();
  if (step == 0) {
    rows(0,
         [&](uint32x4_t positions) PLUCK_INLINE_LAMBDA { return vmulq_n_u32(positions, scale); });
  } else {
    rows(4 * step, [&](uint32x4_t positions) PLUCK_INLINE_LAMBDA {
      return vaddq_u32(vmulq_n_u32(positions, scale), spread);
    });
  }
  gather_barrier();
}

}  // namespace pluck::detail
#endif
