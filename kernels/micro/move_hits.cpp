#include "kernels/micro/move_hits.h"

#include "kernels/micro/copy_bytes.h"
#include "kernels/micro/element_bits.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Moves one element between the line that the hits point into and the packed one.
template <class T, bool kTake>
PLUCK_ALWAYS_INLINE void move_one(std::uintptr_t in_line, std::uintptr_t packed) {
  store_at(kTake ? packed : in_line, load_at<T>(kTake ? in_line : packed));
}

#if defined(PLUCK_ISA_HELIUM)
// Moves one vector of hits, or the lanes of it in `lanes`.
template <class T, bool kTake>
PLUCK_ALWAYS_INLINE void move_vector(T* line, T* packed, const Hit* hits, mve_pred16_t lanes) {
  if constexpr (sizeof(T) == 4) {
    const uint32x4_t at = vldrhq_z_u32(hits, lanes);
    if (kTake) {
      vstrwq_p_u32(packed, vldrwq_gather_shifted_offset_z_u32(line, at, lanes), lanes);
    } else {
      vstrwq_scatter_shifted_offset_p_u32(line, at, vldrwq_z_u32(packed, lanes), lanes);
    }
  } else if constexpr (sizeof(T) == 2) {
    const uint16x8_t at = vldrhq_z_u16(hits, lanes);
    if (kTake) {
      vstrhq_p_u16(packed, vldrhq_gather_shifted_offset_z_u16(line, at, lanes), lanes);
    } else {
      vstrhq_scatter_shifted_offset_p_u16(line, at, vldrhq_z_u16(packed, lanes), lanes);
    }
  } else {
    const uint16x8_t at = vldrhq_z_u16(hits, lanes);
    if (kTake) {
      vstrbq_p_u16(packed, vldrbq_gather_offset_z_u16(line, at, lanes), lanes);
    } else {
      vstrbq_scatter_offset_p_u16(line, at, vldrbq_z_u16(packed, lanes), lanes);
    }
  }
}
#endif

template <class T, bool kTake>
PLUCK_ALWAYS_INLINE void move_hits(Places line, Places packed, const Hit* hits,
                                   std::ptrdiff_t count) {
  if (!kPreferSize && line.step == sizeof(T) && packed.step == sizeof(T)) {
#if defined(PLUCK_ISA_HELIUM)
    if constexpr (sizeof(T) < 8) {
      using Lane = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint16_t>;
      constexpr std::ptrdiff_t kLanes = baseline::kLanes<Lane>;
      baseline::gather_barrier();
      for (; count > 0; count -= kLanes, hits += kLanes, packed.address += kLanes * sizeof(T)) {
        move_vector<T, kTake>(line.pointer<T>(), packed.pointer<T>(), hits,
                              baseline::first_lanes<Lane>(count).raw);
      }
      baseline::gather_barrier();
      return;
    }
#endif
    for (const Hit* const end = hits + (count & -4); hits != end; hits += 4) {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) {
        move_one<T, kTake>(line.address + hits[i] * sizeof(T), packed.address + i * sizeof(T));
      }
      packed.address += 4 * sizeof(T);
    }
    count &= 3;
  }
  for (const Hit* const end = hits + count; hits != end; ++hits, packed = packed.after(1)) {
    move_one<T, kTake>(line.after(*hits).address, packed.address);
  }
}

// Shorter runs are moved in one pass for each of their elements, which needs no call for each hit.
constexpr std::ptrdiff_t kLeastRun = PLUCK_MICROCONTROLLER ? 6 : 5;

template <bool kTake>
PLUCK_ALWAYS_INLINE void move_runs(const HitMove& move, const HitRun& run) {
  if (run.length >= kLeastRun && run.line_step == run.width && run.packed_step == run.width) {
    for (std::ptrdiff_t i = 0; i < move.count; ++i) {
      Byte* const in_line = move.line.after(move.hits[i]).pointer();
      Byte* const packed = move.packed.after(i).pointer();
      copy_bytes(kTake ? packed : in_line, kTake ? in_line : packed, run.length * run.width);
    }
    return;
  }
  for (std::ptrdiff_t i = 0; i < run.length; ++i) {
    with_width(run.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      move_hits<decltype(bits), kTake>(move.line.shifted(i * run.line_step),
                                       move.packed.shifted(i * run.packed_step), move.hits,
                                       move.count);
    });
  }
}

}  // namespace

void take_hits(const HitMove& move, const HitRun& run) { move_runs<true>(move, run); }

void put_hits(const HitMove& move, const HitRun& run) { move_runs<false>(move, run); }

}  // namespace pluck::detail
