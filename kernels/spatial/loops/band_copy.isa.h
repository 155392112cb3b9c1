// SPDX-License-Identifier: Apache-2.0
// The loops of band_copy.h. The last vector of a line moves back to fit.
#include "kernels/spatial/loops/each_turn.isa.h"
#include "platform/vector/spaced_lanes.isa.h"

// Every second element. Nothing follows a line's last, so that goes alone.
template <class T>
PLUCK_ALWAYS_INLINE void copy_even(const ImageBlock& block) {
  const ImageLoop lines = *block.outer;
  const std::ptrdiff_t end = (block.inner->size - 1) * std::ptrdiff_t{sizeof(T)};
  for (std::ptrdiff_t line = 0; line < lines.size; ++line) {
    const Byte* const from = block.from + line * lines.from_step;
    Byte* const to = block.to + line * lines.to_step;
    const auto copy = [&](std::ptrdiff_t at) PLUCK_INLINE_LAMBDA {
      vstore(to + at, vload_interleaved<T, 2>(from + 2 * at).of[0]);
    };
    for (std::ptrdiff_t at = 0; at < end - kVectorBytes; at += kVectorBytes) copy(at);
    copy(end - kVectorBytes);
    store(to + end, load<T>(from + 2 * end));
  }
}

template <class T>
PLUCK_ALWAYS_INLINE void copy_by_gathers(const ImageBlock& block) {
  constexpr std::ptrdiff_t kCount = kLanes<uint32_t>;
  const ImageLoop inner = *block.inner, lines = *block.outer;
  const SpacedLanes sources(inner.from_step), places(inner.to_step);
  const auto copy = [&](std::uintptr_t from, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    places.write<T>(pointer_to(to), sources.read<T>(pointer_to(from)));
  };
  const auto along = [&](std::ptrdiff_t turns, std::ptrdiff_t first) PLUCK_INLINE_LAMBDA {
    const ImageLoop vectors{turns, kCount * inner.from_step, kCount * inner.to_step};
    each_turn(
        {block.from + first * inner.from_step, block.to + first * inner.to_step, &vectors, &lines},
        copy);
  };
  gather_barrier();
  along(inner.size / kCount, 0);
  if (inner.size % kCount != 0) along(1, inner.size - kCount);
  gather_barrier();
}

template <class T>
void copy_elements(const ImageBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  const ImageLoop& inner = *block.inner;
  // 16-bit floats only have margins filled.
  if constexpr (kWidth != 2) {
    if (inner.to_step == kWidth && inner.from_step == 2 * kWidth && inner.size > kLanes<T>)
      return copy_even<T>(block);
    if constexpr (!kSuperscalar) {
      if (inner.size >= kLanes<uint32_t>) return copy_by_gathers<T>(block);
    }
  }
  each_turn(block, [](std::uintptr_t from, std::uintptr_t to)
                       PLUCK_INLINE_LAMBDA { store_at(to, load_at<T>(from)); });
}
