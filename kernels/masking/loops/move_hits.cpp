#include "kernels/masking/loops/move_hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/layout/loops/copy_bytes.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Moves one element between the line that the hits point into and the packed one.
template <class T, bool kTake>
PLUCK_ALWAYS_INLINE void move_one(std::uintptr_t in_line, std::uintptr_t packed) {
  store_at(kTake ? packed : in_line, load_at<T>(kTake ? in_line : packed));
}

// The hits that one turn of the dense loop moves.
template <class T>
constexpr std::size_t kGroup = PLUCK_HAS_VECTORS&& PLUCK_MICROCONTROLLER && sizeof(T) < 4 ? 8 : 4;

template <class T, bool kTake>
PLUCK_ALWAYS_INLINE void move_group(T* line, T* packed, const Hit* hits) {
#if defined(PLUCK_USES_HELIUM)
  if constexpr (sizeof(T) == 4) {
    const uint32x4_t at = vldrhq_u32(hits);
    if (kTake) return vstrwq_u32(packed, vldrwq_gather_shifted_offset_u32(line, at));
    return vstrwq_scatter_shifted_offset_u32(line, at, vldrwq_u32(packed));
  } else if constexpr (sizeof(T) == 2) {
    const uint16x8_t at = vldrhq_u16(hits);
    if (kTake) return vstrhq_u16(packed, vldrhq_gather_shifted_offset_u16(line, at));
    return vstrhq_scatter_shifted_offset_u16(line, at, vldrhq_u16(packed));
  } else if constexpr (sizeof(T) == 1) {
    const uint16x8_t at = vldrhq_u16(hits);
    if (kTake) return vstrbq_u16(packed, vldrbq_gather_offset_u16(line, at));
    return vstrbq_scatter_offset_u16(line, at, vldrbq_u16(packed));
  }
#endif
  PLUCK_UNROLL(4)
  for (std::size_t i = 0; i < kGroup<T>; ++i) {
    move_one<T, kTake>(address_of(line + hits[i]), address_of(packed + i));
  }
}

// Moves the element of each run that lies at these offsets.
template <class T, bool kTake>
PLUCK_NOINLINE void move_hits(const HitMove& move, std::ptrdiff_t line_offset,
                              std::ptrdiff_t packed_offset) {
  const Places line = move.line.shifted(line_offset);
  Places packed = move.packed.shifted(packed_offset);
  const Hit* hits = move.hits;
  auto count = static_cast<std::size_t>(move.count);
  if (!kPreferSize && line.step == sizeof(T) && packed.step == sizeof(T)) {
    gather_barrier();
    for (std::size_t groups = count / kGroup<T>; groups != 0; --groups) {
      move_group<T, kTake>(line.pointer<T>(), packed.pointer<T>(), hits);
      hits += kGroup<T>;
      packed.address += kGroup<T> * sizeof(T);
      if (PLUCK_MICROCONTROLLER) keep_in_register(hits), keep_in_register(packed.address);
    }
    gather_barrier();
    count %= kGroup<T>;
  }
  for (const Hit* const end = hits + count; hits != end; ++hits, packed = packed.after(1)) {
    move_one<T, kTake>(line.after(*hits).address, packed.address);
  }
}

constexpr bool kWidens = !kPreferSize && kHasWidth<2> && kHasWidth<4> && kHasWidth<8>;

// Shorter runs are moved in one pass for each of their elements, which needs no call for each hit.
constexpr std::ptrdiff_t kLeastRun = PLUCK_MICROCONTROLLER ? 6 : 5;

template <bool kTake>
PLUCK_NOINLINE void copy_runs(const HitMove& move, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < move.count; ++i) {
    Byte* const in_line = move.line.after(move.hits[i]).pointer();
    Byte* const packed = move.packed.after(i).pointer();
    copy_bytes(kTake ? packed : in_line, kTake ? in_line : packed, bytes);
  }
}

template <bool kTake>
PLUCK_ALWAYS_INLINE void move_runs(const HitMove& move, const HitRun& run) {
  const bool is_packed =
      run.length > 1 && run.line_step == run.width && run.packed_step == run.width;
  if (is_packed && run.length >= kLeastRun) {
    return copy_runs<kTake>(move, run.length * run.width);
  }
  if (kWidens && is_packed) {
    // Where the addresses allow it, neighbours move as one wider element.
    const std::ptrdiff_t bytes = run.length * run.width;
    const std::uintptr_t all =
        move.line.address | move.packed.address |
        static_cast<std::uintptr_t>(move.line.step | move.packed.step | bytes | 8);
    const auto width = static_cast<std::ptrdiff_t>(all & (0 - all));
    if (width > run.width) {
      return with_width(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
        for (std::ptrdiff_t at = 0; at != bytes; at += width) {
          move_hits<decltype(bits), kTake>(move, at, at);
        }
      });
    }
  }
  with_width(run.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    std::ptrdiff_t i = 0;
    do move_hits<decltype(bits), kTake>(move, i * run.line_step, i * run.packed_step);
    while (++i != run.length);
  });
}

}  // namespace

void take_hits(const HitMove& move, const HitRun& run) { move_runs<true>(move, run); }

void put_hits(const HitMove& move, const HitRun& run) { move_runs<false>(move, run); }

}  // namespace pluck::detail
