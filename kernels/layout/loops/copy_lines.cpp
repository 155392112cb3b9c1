// Strided lines, for the blocks that are neither runs nor a transpose with a form of its own.
#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_block.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Which side of a line is contiguous.
enum class Packed : std::uint8_t { neither, to, from };

template <class T, Packed kPacked>
PLUCK_ALWAYS_INLINE void copy_line(std::uintptr_t to, std::uintptr_t from, const CopyAxis& line) {
  const auto to_step = kPacked == Packed::to ? sizeof(T) : static_cast<std::size_t>(line.to_step);
  const auto from_step =
      kPacked == Packed::from ? sizeof(T) : static_cast<std::size_t>(line.from_step);
  auto count = static_cast<std::size_t>(line.size);
  if constexpr (!kPreferSize) {
    // Two elements for each move of a pointer: all cores can add a register to an address.
    constexpr std::size_t kTurn = kPacked == Packed::neither ? 4 : 8;
    for (std::size_t turns = count / kTurn; turns != 0; --turns) {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kTurn; i += 2) {
        store_at(to, load_at<T>(from));
        store_at(to + to_step, load_at<T>(from + from_step));
        to += 2 * to_step;
        from += 2 * from_step;
        if constexpr (kPacked != Packed::to) keep_in_register(to);
        if constexpr (kPacked != Packed::from) keep_in_register(from);
      }
    }
    count %= kTurn;
  }
  PLUCK_NO_UNROLL
  for (; count != 0; --count, to += to_step, from += from_step) store_at(to, load_at<T>(from));
}

template <class T, Packed kPacked>
PLUCK_NOINLINE void copy_by_element(Byte* to, const Byte* from, const CopyBlock& block) {
  for (std::ptrdiff_t line = 0; line < block.outer.size; ++line) {
    copy_line<T, kPacked>(address_of(to + line * block.outer.to_step),
                          address_of(from + line * block.outer.from_step), block.inner);
  }
}

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE

using namespace baseline;

// Moves the first `lanes` elements of type T, each in a lane of type Lane. The side that is not
// packed is at `offsets` bytes from its address.
#define PLUCK_MOVE_LANES(T, Lane, size, suffix)                                                 \
  template <Packed kPacked>                                                                     \
  PLUCK_ALWAYS_INLINE void move_lanes(T* to, const T* from, Vec<Lane> offsets) {                \
    if constexpr (kPacked == Packed::to) {                                                      \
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

// Gathers or scatters lines of at least one vector, in the narrowest lanes that hold the offsets.
template <class T, Packed kPacked, class Lane = T>
PLUCK_NOINLINE void copy_by_vector(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::ptrdiff_t kCount = kLanes<Lane>;
  const CopyAxis inner = block.inner;
  const std::ptrdiff_t step = kPacked == Packed::to ? inner.from_step : inner.to_step;
  if constexpr (sizeof(Lane) < 4) {
    if (inner.size < kCount || absolute(step) > std::numeric_limits<Lane>::max() / (kCount - 1)) {
      using Wider = std::conditional_t<sizeof(Lane) == 1, std::uint16_t, std::uint32_t>;
      return copy_by_vector<T, kPacked, Wider>(to, from, block);
    }
  }
  // Offsets are unsigned, so they count from the lowest address.
  const std::ptrdiff_t lowest = lesser<std::ptrdiff_t>(step, 0) * (kCount - 1);
  const Vec<Lane> offsets =
      iota<Lane>() * splat(static_cast<Lane>(step)) - splat(static_cast<Lane>(lowest));
  constexpr std::size_t kPackedStep = sizeof(T);
  const std::size_t to_step = kPacked == Packed::to ? kPackedStep : static_cast<std::size_t>(step);
  const std::size_t from_step =
      kPacked == Packed::to ? static_cast<std::size_t>(step) : kPackedStep;
  const auto vectors = static_cast<std::size_t>(inner.size) / kCount;
  const std::size_t repeated = static_cast<std::size_t>(-inner.size) % kCount;
  gather_barrier();
  for (std::ptrdiff_t line = 0; line < block.outer.size; ++line) {
    auto out = address_of(to + line * block.outer.to_step + (kPacked == Packed::to ? 0 : lowest));
    auto in =
        address_of(from + line * block.outer.from_step + (kPacked == Packed::to ? lowest : 0));
    const auto move = [&]() PLUCK_INLINE_LAMBDA {
      move_lanes<kPacked>(pointer_to<T>(out), pointer_to<T>(in), offsets);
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

#endif

template <class T, Packed kPacked>
PLUCK_ALWAYS_INLINE void copy_half_packed(Byte* to, const Byte* from, const CopyBlock& block) {
#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE
  if constexpr (sizeof(T) <= 4) {
    if (block.inner.size >= 4) return copy_by_vector<T, kPacked>(to, from, block);
  }
  copy_by_element<T, Packed::neither>(to, from, block);
#else
  copy_by_element<T, kPreferSize ? Packed::neither : kPacked>(to, from, block);
#endif
}

}  // namespace

void copy_lines(Byte* to, const Byte* from, const CopyBlock& block) {
  with_width<kCopiedDtypes>(block.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    using T = decltype(bits);
    if (block.inner.to_step == sizeof(T)) return copy_half_packed<T, Packed::to>(to, from, block);
    if (block.inner.from_step == sizeof(T)) {
      return copy_half_packed<T, Packed::from>(to, from, block);
    }
    copy_by_element<T, Packed::neither>(to, from, block);
  });
}

}  // namespace pluck::detail
