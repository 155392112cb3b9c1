// SPDX-License-Identifier: Apache-2.0
// What the vector loops over a frame need beyond the vector layer. They live in one namespace,
// between PLUCK_BEGIN_GATHERS and PLUCK_END_GATHERS. Each instruction set has:
//
//   gather<kElement>(rows, group, windows, from, to)   an element for each lane of each `Gather`
//   multiply_fraction(a, b)      a * b / 2^15, rounded half up; `a` is not -2^15
//   plus_fraction(sum, v, n)     sum + multiply_fraction(v, n), which fits, for a number n
//   weigh_level(v, weights)      v * weights / 2^8, rounded down; v is a level shifted left by 7
//   plus_product(sum, v, n), times(v, n), plus(v, n), excess(v, n)   with a number, which Helium
//                                keeps in a core register; the last is v - n, or 0
//   saturated_level<kDrop, kShift>(v)  v / 2^kDrop, rounded half up, clamped to a level, << kShift
//   repeat_top<kBits>(v)         the top kBits of each lane, and below them the lane again
//   high_byte<kShift>(v)         v >> 8 << kShift
//   can_store_spaced(pixel_step, channel_step, channels), and a `SpacedStore` of the low bytes
#pragma once

#include "kernels/spatial/camera/loops/resample_task.h"
#include "platform/vector/vector.h"

#if PLUCK_HAS_AVX2_PATH
#define PLUCK_GATHER_ISA avx2
#define PLUCK_BEGIN_GATHERS       \
  namespace pluck::detail::avx2 { \
  PLUCK_BEGIN_AVX2
#define PLUCK_END_GATHERS \
  }                       \
  PLUCK_END_AVX2
#else
#define PLUCK_GATHER_ISA baseline
#define PLUCK_BEGIN_GATHERS namespace pluck::detail::baseline {
#define PLUCK_END_GATHERS }
#endif

PLUCK_BEGIN_GATHERS

using Halves = Vec<std::uint16_t>;
using SignedHalves = Vec<std::int16_t>;
static_assert(kLanes<std::uint16_t> == kGroupColumns);

template <int kChannels>
using LevelLanes = Channels<std::uint16_t, std::size_t{kChannels}>;

constexpr std::uint16_t half_of(int value) { return static_cast<std::uint16_t>(value); }

enum class Element { byte, low_byte_first, high_byte_first };

// The elements at `shift + offsets` in one of two rows.
struct Gather {
  int row;
  int shift;
  Halves offsets;
};

PLUCK_END_GATHERS

#if defined(PLUCK_USES_HELIUM)
#include "kernels/spatial/camera/loops/gathers_helium.h"
#elif defined(PLUCK_USES_NEON)
#include "kernels/spatial/camera/loops/gathers_neon.h"
#else
#include "kernels/spatial/camera/loops/gathers_avx2.h"
#endif
