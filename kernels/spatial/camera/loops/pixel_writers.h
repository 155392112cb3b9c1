// SPDX-License-Identifier: Apache-2.0
// How the loops of pixel_loops.h see the frame and write their results. Each member is a copy,
// since a store could change the original.
#pragma once

#include <type_traits>

#include "kernels/spatial/camera/loops/pixel_readers.h"
#include "kernels/spatial/camera/loops/pixel_rows.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// A frame with any strides.
template <class Pixels>
struct AnyFrame {
  static constexpr bool kIsPacked = false;

  PLUCK_ALWAYS_INLINE explicit AnyFrame(const PixelRows& rows)
      : reader(*rows.frame, rows.frame->steps, rows.frame->apart),
        unit(rows.unit),
        next(rows.next) {}

  Pixels reader;
  std::ptrdiff_t unit, next;
};

// Contiguous rows of two samples or more. With these offsets constant, a loop has enough registers
// on Cortex-M.
template <class Pixels, std::ptrdiff_t kStep, std::ptrdiff_t kApart>
struct PackedFrame {
  static constexpr bool kIsPacked = true;

  PLUCK_ALWAYS_INLINE explicit PackedFrame(const PixelRows& rows)
      : reader(*rows.frame, {kStep, 2 * kStep}, kApart) {}

  Pixels reader;
  std::ptrdiff_t unit = Pixels::kSharesChroma ? 1 : kStep;
  std::ptrdiff_t next = unit;
};

// Writes the element that a table has for each level. T is its bits, or void to ask `has_floats`.
template <class Frame, int kCount, class T>
struct ThroughTables : Frame {
  static constexpr int kChannels = kCount;

  PLUCK_ALWAYS_INLINE explicit ThroughTables(const PixelRows& rows)
      : Frame(rows),
        pixel_step(rows.pixel_step),
        channel_step(rows.channel_step),
        tables{rows.tables[0], rows.tables[1], rows.tables[2]},
        has_floats(rows.has_floats) {}

  // What the loop adds to each level.
  static constexpr std::uint32_t bias() { return 0; }

  template <class Bits>
  PLUCK_ALWAYS_INLINE void look_up(const PixelLevels<kChannels>& levels, Byte* to) const {
    store(to, load<Bits>(tables[0] + levels.of[0] * sizeof(Bits)));
    if constexpr (kChannels == 3) {
      store(to + channel_step, load<Bits>(tables[1] + levels.of[1] * sizeof(Bits)));
      store(to + 2 * channel_step, load<Bits>(tables[2] + levels.of[2] * sizeof(Bits)));
    }
  }

  PLUCK_ALWAYS_INLINE void write(const PixelLevels<kChannels>& levels, Byte*& to) const {
    if constexpr (!std::is_void_v<T>) {
      look_up<T>(levels, to);
    } else if (is_built(Dtype::f32) && has_floats) {
      look_up<std::uint32_t>(levels, to);
    } else {
      look_up<Byte>(levels, to);
    }
    to += pixel_step;
    keep_in_register(to);
  }

  std::ptrdiff_t pixel_step, channel_step;
  const Byte* tables[3];
  bool has_floats;
};

// Writes bytes that keep the levels. Adding 0x80 flips the sign's bit, as the store drops the
// carry.
template <class Frame, int kCount>
struct AsLevels : Frame {
  static constexpr int kChannels = kCount;

  PLUCK_ALWAYS_INLINE explicit AsLevels(const PixelRows& rows)
      : Frame(rows),
        pixel_step(rows.pixel_step),
        channel_step(rows.channel_step),
        flip(rows.flip) {}

  PLUCK_ALWAYS_INLINE std::uint32_t bias() const { return flip; }

  PLUCK_ALWAYS_INLINE void write(const PixelLevels<kChannels>& levels, Byte*& to) const {
    to[0] = static_cast<Byte>(levels.of[0]);
    if constexpr (kChannels == 3) {
      to[channel_step] = static_cast<Byte>(levels.of[1]);
      to[2 * channel_step] = static_cast<Byte>(levels.of[2]);
    }
    to += pixel_step;
    keep_in_register(to);
  }

  std::ptrdiff_t pixel_step, channel_step;
  std::uint32_t flip;
};

}  // namespace pluck::detail
