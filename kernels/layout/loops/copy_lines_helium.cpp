// Copying lines with Helium's gathers, scatters and predicates.
#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_loops.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

using namespace baseline;

// Moves a vector of elements of type T, each in a lane of type Lane. The strided side is at
// `offsets` bytes from its address.
#define PLUCK_MOVE_LANES(T, Lane, size, suffix)                                                 \
  template <bool kGather>                                                                       \
  void move_lanes(T* to, const T* from, Vec<Lane> offsets) {                                    \
    if constexpr (kGather) {                                                                    \
      vstr##size##q_##suffix(to, vldr##size##q_gather_offset_##suffix(from, native(offsets)));  \
    } else {                                                                                    \
      vstr##size##q_scatter_offset_##suffix(to, native(offsets), vldr##size##q_##suffix(from)); \
    }                                                                                           \
  }
PLUCK_MOVE_LANES(std::uint8_t, std::uint8_t, b, u8)
PLUCK_MOVE_LANES(std::uint8_t, std::uint16_t, b, u16)
PLUCK_MOVE_LANES(std::uint8_t, std::uint32_t, b, u32)
PLUCK_MOVE_LANES(std::uint16_t, std::uint16_t, h, u16)
PLUCK_MOVE_LANES(std::uint16_t, std::uint32_t, h, u32)
PLUCK_MOVE_LANES(std::uint32_t, std::uint32_t, w, u32)
#undef PLUCK_MOVE_LANES

// Gathers or scatters lines of at least one vector. The last vector moves back to fit.
template <class T, bool kGather, class Lane>
void copy_by_vector(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::ptrdiff_t kCount = kLanes<Lane>;
  const CopyAxis inner = block.inner;
  PLUCK_ASSERT(inner.size >= kCount && (kGather ? inner.to_step : inner.from_step) == sizeof(T));
  const std::ptrdiff_t step = kGather ? inner.from_step : inner.to_step;
  // Offsets are unsigned, so they count from the lowest address.
  const std::ptrdiff_t lowest = lesser<std::ptrdiff_t>(step, 0) * (kCount - 1);
  const Vec<Lane> offsets =
      iota<Lane>() * splat(static_cast<Lane>(step)) - splat(static_cast<Lane>(lowest));
  constexpr std::size_t kPackedStep = sizeof(T);
  const std::size_t to_step = kGather ? kPackedStep : static_cast<std::size_t>(step);
  const std::size_t from_step = kGather ? static_cast<std::size_t>(step) : kPackedStep;
  const auto vectors = static_cast<std::size_t>(inner.size) / kCount;
  const std::size_t repeated = static_cast<std::size_t>(-inner.size) % kCount;
  gather_barrier();
  for (std::ptrdiff_t line = 0; line < block.outer.size; ++line) {
    auto out = address_of(to + line * block.outer.to_step + (kGather ? 0 : lowest));
    auto in = address_of(from + line * block.outer.from_step + (kGather ? lowest : 0));
    const auto move = [&]() {
      move_lanes<kGather>(pointer_to<T>(out), pointer_to<T>(in), offsets);
      out += kCount * to_step;
      in += kCount * from_step;
    };
    for (std::size_t turns = vectors / 4; turns != 0; --turns) move(), move(), move(), move();
    PLUCK_NO_UNROLL
    for (std::size_t turns = vectors % 4; turns != 0; --turns) move();
    if (repeated != 0) {
      out -= repeated * to_step;
      in -= repeated * from_step;
      move();
    }
  }
  gather_barrier();
}

// The loop with the narrowest lanes that the line fills, and that hold its offsets.
template <class T, bool kGather>
CopyLoop narrowest_loop(std::ptrdiff_t length, std::ptrdiff_t step) {
  if constexpr (sizeof(T) == 1) {
    if (length >= 16 && absolute(step) <= UINT8_MAX / 15) return copy_by_vector<T, kGather, T>;
  }
  if constexpr (sizeof(T) <= 2) {
    if (length >= 8 && absolute(step) <= UINT16_MAX / 7) {
      return copy_by_vector<T, kGather, std::uint16_t>;
    }
  }
  if constexpr (sizeof(T) <= 4) {
    if (length >= 4) return copy_by_vector<T, kGather, std::uint32_t>;
  }
  return nullptr;
}

}  // namespace

CopyLoop gather_loop(const CopyBlock& block) {
  const CopyAxis& line = block.inner;
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    using T = decltype(bits);
    if (line.to_step == sizeof(T)) {
      loop = narrowest_loop<T, true>(line.size, line.from_step);
    } else if (line.from_step == sizeof(T)) {
      loop = narrowest_loop<T, false>(line.size, line.to_step);
    }
  });
  return loop;
}

void copy_predicated_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  PLUCK_ASSERT(block.inner.size * block.width <= kVectorBytes);
  const CopyAxis outer = block.outer;
  const Mask<Byte> lanes = first_lanes<Byte>(block.inner.size * block.width);
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    vstore(to + line * outer.to_step, vload(from + line * outer.from_step, lanes), lanes);
  }
}

}  // namespace pluck::detail

#endif
