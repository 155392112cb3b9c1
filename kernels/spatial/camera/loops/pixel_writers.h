// How the loops of pixel_loops.h see the frame and write their results.
#pragma once

#include <type_traits>

#include "kernels/spatial/camera/loops/pixel_readers.h"
#include "kernels/spatial/camera/loops/pixel_rows.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// Any strides and any result. Each member is a copy, since a store could change the original.
template <class Pixels, int kCount>
struct AnyPixels {
  static constexpr int kChannels = kCount;
  static constexpr bool kIsDense = false;

  PLUCK_ALWAYS_INLINE explicit AnyPixels(const PixelRows& rows)
      : reader(*rows.frame, rows.frame->steps, rows.frame->apart),
        unit(rows.unit),
        next(rows.next),
        pixel_step(rows.pixel_step),
        channel_step(rows.channel_step),
        tables{rows.tables[0], rows.tables[1], rows.tables[2]},
        has_floats(rows.has_floats) {}

  template <class T>
  PLUCK_ALWAYS_INLINE void look_up(const PixelLevels<kChannels>& levels, Byte* to) const {
    store(to, load<T>(tables[0] + levels.of[0] * sizeof(T)));
    if constexpr (kChannels == 3) {
      store(to + channel_step, load<T>(tables[1] + levels.of[1] * sizeof(T)));
      store(to + 2 * channel_step, load<T>(tables[2] + levels.of[2] * sizeof(T)));
    }
  }

  // T is the element's bits, or void to ask `has_floats`.
  template <class T>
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

  Pixels reader;
  std::ptrdiff_t unit, next, pixel_step, channel_step;
  const Byte* tables[3];
  bool has_floats;
};

// Contiguous rows of two samples or more, to adjacent bytes that keep the levels. With its offsets
// constant, a loop has enough registers on Cortex-M.
template <class Pixels, int kCount, std::ptrdiff_t kStep, std::ptrdiff_t kApart>
struct DensePixels {
  static constexpr int kChannels = kCount;
  static constexpr bool kIsDense = true;

  PLUCK_ALWAYS_INLINE explicit DensePixels(const PixelRows& rows)
      : reader(*rows.frame, {kStep, 2 * kStep}, kApart), flip(rows.flip) {}

  template <class T>
  PLUCK_ALWAYS_INLINE void write(const PixelLevels<kChannels>& levels, Byte*& to) const {
    PLUCK_UNROLL(3)
    for (int c = 0; c < kChannels; ++c) {
      *to++ = static_cast<Byte>(levels.of[c] ^ flip);
      keep_in_register(to);
    }
  }

  Pixels reader;
  std::ptrdiff_t unit = Pixels::kSharesChroma ? 1 : kStep;
  std::ptrdiff_t next = unit;
  std::uint32_t flip;
};

}  // namespace pluck::detail
