// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/loops/finish_lines.h"

#if PLUCK_GATHERS_PIXELS
#include "kernels/spatial/camera/loops/gathers.h"

PLUCK_BEGIN_GATHERS
namespace {

class PlanarStore {
 public:
  PLUCK_ALWAYS_INLINE PlanarStore(std::ptrdiff_t /*pixel_step*/, std::ptrdiff_t channel_step)
      : channel_step_(channel_step) {}

  template <std::size_t kChannels>
  PLUCK_ALWAYS_INLINE void operator()(Byte* red,
                                      const Channels<std::uint16_t, kChannels>& levels) const {
    PLUCK_UNROLL(3)
    for (std::size_t c = 0; c < kChannels; ++c) {
      vstore_narrowed<Byte>(red + static_cast<std::ptrdiff_t>(c) * channel_step_, levels.of[c]);
    }
  }

 private:
  std::ptrdiff_t channel_step_;
};

template <int kChannels, class Store>
void blend_lines(const BlendedRow& row, const std::uint16_t* top, const std::uint16_t* bottom,
                 int weight) {
  const Store store(row.pixel_step, row.channel_step);
  // Adding 0x80 flips the same bit, and the store drops the carry.
  const Halves bias = splat(half_of((2 * row.flip + 1) << (kSublevelBits - 1)));
  const auto before_last = static_cast<unsigned>(row.columns - 1);
  const std::ptrdiff_t group_step = kGroupColumns * row.pixel_step;
  std::ptrdiff_t step = static_cast<int>(before_last % kGroupColumns + 1) * row.pixel_step;
  Byte* to = row.red;
  unsigned left = before_last / kGroupColumns + 1;
  do {
    LevelLanes<kChannels> levels;
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c) {
      const SignedHalves above = vload<std::int16_t>(top);
      // The weight is negated so that 1 fits.
      const SignedHalves mean =
          plus_fraction(above, above - vload<std::int16_t>(bottom), -2 * weight);
      levels.of[c] = (vcast<std::uint16_t>(mean) + bias) >> kSublevelBits;
      top += kGroupColumns, bottom += kGroupColumns;
      keep_in_register(top), keep_in_register(bottom);
    }
    store(to, levels);
    to += step;
    step = group_step;
  } while (--left != 0);
  gather_barrier();
}

BlendLoop choose_blend(int channels, std::ptrdiff_t pixel_step, std::ptrdiff_t channel_step) {
  if (pixel_step == 1) {
    return channels == 1 ? blend_lines<1, PlanarStore> : blend_lines<3, PlanarStore>;
  }
  if (!can_store_spaced(pixel_step, channel_step, channels)) return nullptr;
#if defined(PLUCK_USES_HELIUM)
  if (channels == 1) return blend_lines<1, SpacedStore>;
#endif
  return blend_lines<3, SpacedStore>;
}

// The sums of a vector's even lanes are followed by those of its odd ones.
constexpr std::ptrdiff_t kSums = kLanes<std::int32_t>;

template <bool kIsFirst>
void add_weighted_line(const std::uint16_t* line, int vectors, int weight, std::int32_t* sums) {
  for (; vectors != 0; --vectors, line += kGroupColumns, sums += kGroupColumns) {
    const auto pairs = vload<std::uint32_t>(line);
    Vec<std::int32_t> even = vcast<std::int32_t>(pairs & 0xFFFF) * weight;
    Vec<std::int32_t> odd = vcast<std::int32_t>(pairs >> 16) * weight;
    if constexpr (!kIsFirst) {
      even = even + vload<std::int32_t>(sums);
      odd = odd + vload<std::int32_t>(sums + kSums);
    }
    vstore(sums, even);
    vstore(sums + kSums, odd);
  }
}

void scale_to_line(const std::int32_t* sums, int vectors, std::uint32_t reciprocal,
                   std::uint16_t* line) {
  const auto scale = splat(static_cast<std::int32_t>(reciprocal));
  for (; vectors != 0; --vectors, line += kGroupColumns, sums += kGroupColumns) {
    vstore(line, vmultiply_high(vload<std::int32_t>(sums), scale) |
                     vmultiply_high(vload<std::int32_t>(sums + kSums), scale) << 16);
  }
}

}  // namespace
PLUCK_END_GATHERS

namespace pluck::detail {

BlendLoop blend_loop(int channels, std::ptrdiff_t pixel_step, std::ptrdiff_t channel_step) {
  return PLUCK_GATHER_ISA::choose_blend(channels, pixel_step, channel_step);
}

void add_line(const std::uint16_t* line, int vectors, int weight, bool is_first,
              std::int32_t* sums) {
  is_first ? PLUCK_GATHER_ISA::add_weighted_line<true>(line, vectors, weight, sums)
           : PLUCK_GATHER_ISA::add_weighted_line<false>(line, vectors, weight, sums);
}

void scale_sums(const std::int32_t* sums, int vectors, std::uint32_t reciprocal,
                std::uint16_t* line) {
  PLUCK_GATHER_ISA::scale_to_line(sums, vectors, reciprocal, line);
}

}  // namespace pluck::detail
#endif
