// SPDX-License-Identifier: Apache-2.0
// Copying lines with Helium's gathers and scatters.
#include <utility>

#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_loops.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

using namespace baseline;

// Moves a vector of elements of type T, each in a lane of type Lane. A strided side is at its
// offsets, in bytes, from its address.
#define PLUCK_MOVE_LANES(T, Lane, size, suffix)                                                   \
  template <bool kGather, bool kScatter>                                                          \
  void move_lanes(T* to, const T* from, Vec<Lane> to_offsets, Vec<Lane> from_offsets) {           \
    const auto lanes = kGather ? vldr##size##q_gather_offset_##suffix(from, native(from_offsets)) \
                               : vldr##size##q_##suffix(from);                                    \
    kScatter ? vstr##size##q_scatter_offset_##suffix(to, native(to_offsets), lanes)               \
             : vstr##size##q_##suffix(to, lanes);                                                 \
  }
PLUCK_MOVE_LANES(std::uint8_t, std::uint8_t, b, u8)
PLUCK_MOVE_LANES(std::uint8_t, std::uint16_t, b, u16)
PLUCK_MOVE_LANES(std::uint8_t, std::uint32_t, b, u32)
PLUCK_MOVE_LANES(std::uint16_t, std::uint16_t, h, u16)
PLUCK_MOVE_LANES(std::uint16_t, std::uint32_t, h, u32)
PLUCK_MOVE_LANES(std::uint32_t, std::uint32_t, w, u32)
#undef PLUCK_MOVE_LANES

// Gathers or scatters lines of at least one vector, or both. The last vector moves back to fit.
template <class T, class Lane, bool kGather, bool kScatter>
void copy_by_vector(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::size_t kCount = kLanes<Lane>;
  const CopyAxis inner = block.inner;
  const CopyAxis outer = block.outer;
  PLUCK_ASSERT(inner.size >= kLanes<Lane>);
  const std::size_t to_step = kScatter ? static_cast<std::size_t>(inner.to_step) : sizeof(T);
  const std::size_t from_step = kGather ? static_cast<std::size_t>(inner.from_step) : sizeof(T);
  // Offsets are unsigned, so they count from the lowest address.
  const std::size_t to_lowest = kScatter && inner.to_step < 0 ? to_step * (kCount - 1) : 0;
  const std::size_t from_lowest = kGather && inner.from_step < 0 ? from_step * (kCount - 1) : 0;
  const auto to_offsets = iota<Lane>() * static_cast<Lane>(to_step) - static_cast<Lane>(to_lowest);
  const auto from_offsets =
      iota<Lane>() * static_cast<Lane>(from_step) - static_cast<Lane>(from_lowest);
  const auto vectors = static_cast<std::size_t>(inner.size) / kCount;
  const std::size_t repeated = static_cast<std::size_t>(-inner.size) % kCount;
  gather_barrier();
  auto first_out = address_of(to) + to_lowest;
  auto first_in = address_of(from) + from_lowest;
  for (std::ptrdiff_t lines = outer.size; lines != 0; --lines) {
    auto out = std::exchange(first_out, first_out + static_cast<std::size_t>(outer.to_step));
    auto in = std::exchange(first_in, first_in + static_cast<std::size_t>(outer.from_step));
    const auto move = [&]() {
      move_lanes<kGather, kScatter>(pointer_to<T>(out), pointer_to<T>(in), to_offsets,
                                    from_offsets);
      keep_in_register(out += kCount * to_step);
      keep_in_register(in += kCount * from_step);
    };
    std::size_t turns = vectors;
    do move();
    while (--turns != 0);
    if (repeated != 0) {
      out -= repeated * to_step;
      in -= repeated * from_step;
      move();
    }
  }
  gather_barrier();
}

template <class T, class Lane>
CopyLoop loop_of(const CopyAxis& line) {
  if (line.to_step == sizeof(T)) return copy_by_vector<T, Lane, true, false>;
  return line.from_step == sizeof(T) ? copy_by_vector<T, Lane, false, true>
                                     : copy_by_vector<T, Lane, true, true>;
}

// The loop with the narrowest lanes that the line fills, and that hold its offsets.
template <class T>
CopyLoop narrowest_loop(const CopyAxis& line) {
  const std::ptrdiff_t step = greater(absolute(line.to_step), absolute(line.from_step));
  if constexpr (sizeof(T) == 1) {
    if (line.size >= 16 && step <= UINT8_MAX / 15) return loop_of<T, T>(line);
  }
  if constexpr (sizeof(T) <= 2) {
    if (line.size >= 8 && step <= UINT16_MAX / 7) return loop_of<T, std::uint16_t>(line);
  }
  if constexpr (sizeof(T) <= 4) {
    if (line.size >= 4) return loop_of<T, std::uint32_t>(line);
  }
  return nullptr;
}

}  // namespace

CopyLoop gather_loop(const CopyBlock& block) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width,
                            [&](auto bits) { loop = narrowest_loop<decltype(bits)>(block.inner); });
  return loop;
}

}  // namespace pluck::detail

#endif
