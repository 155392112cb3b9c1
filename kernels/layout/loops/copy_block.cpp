#include "kernels/layout/loops/copy_block.h"

#include "kernels/layout/loops/copy_bytes.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Sets `count` neighbouring elements to `value`.
template <class T>
PLUCK_ALWAYS_INLINE void fill_line(Byte* to, std::ptrdiff_t count, T value) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  Byte* const end = to + count * kWidth;
  using Unit = std::conditional_t<kWidth == 8, std::uint64_t, std::uint32_t>;
  const Unit word = value * (~Unit{0} / static_cast<T>(~T{0}));
#if PLUCK_HAS_VECTORS
  if (end - to >= baseline::kVectorBytes) {
    using namespace baseline;
    const Vec<Byte> pattern = vcast<Byte>(splat(word));
    for (; end - to >= 4 * kVectorBytes; to += 4 * kVectorBytes) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) vstore(to + i * kVectorBytes, pattern);
    }
    for (; end - to > kVectorBytes; to += kVectorBytes) vstore(to, pattern);
    return vstore(end - kVectorBytes, pattern);
  }
#else
  constexpr std::ptrdiff_t kWord = sizeof word;
  for (; to != end && address_of(to) % 4 != 0; to += kWidth) store(to, value);
  for (Byte* stop = to + ((end - to) & -(8 * kWord)); to != stop; to += 8 * kWord) {
    PLUCK_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(to + i * kWord, word);
  }
  for (; end - to >= kWord; to += kWord) store(to, word);
#endif
  for (; to != end; to += kWidth) {
    store(to, value);
    // Or the compiler would call memset.
    keep_in_register(to);
  }
}

PLUCK_NOINLINE void fill_lines(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t count = block.inner.size;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
      fill_line(to + line * outer.to_step, count,
                load<decltype(bits)>(from + line * outer.from_step));
    }
  });
}

// The fewest bytes that `copy_runs` moves without a call.
#if defined(PLUCK_USES_HELIUM)
constexpr std::ptrdiff_t kQuickRun = 8;
#else
constexpr std::ptrdiff_t kQuickRun = PLUCK_HAS_VECTORS ? 4 : PTRDIFF_MAX;
#endif

// Moves from kPiece to twice as many bytes, as two pieces that may overlap.
template <std::ptrdiff_t kPiece>
struct CopyEnds {
  PLUCK_ALWAYS_INLINE void operator()(Byte* to, const Byte* from, std::ptrdiff_t bytes) const {
    __builtin_memcpy(to, from, kPiece);
    __builtin_memcpy(to + bytes - kPiece, from + bytes - kPiece, kPiece);
  }
};

PLUCK_NOINLINE void copy_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t bytes = block.inner.size * block.width;
  const auto each_run = [&](auto copy) PLUCK_INLINE_LAMBDA {
    for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
      copy(to + line * outer.to_step, from + line * outer.from_step, bytes);
    }
  };
#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE
  using namespace baseline;
  if (bytes <= kVectorBytes) {
    const Mask<Byte> lanes = first_lanes<Byte>(bytes);
    return each_run([lanes](Byte* out, const Byte* in, std::ptrdiff_t /*bytes*/)
                        PLUCK_INLINE_LAMBDA { vstore(out, vload(in, lanes), lanes); });
  }
#elif PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if (bytes >= kQuickRun && bytes <= 32) {
    if (bytes > 16) return each_run(CopyEnds<16>());
    return bytes > 8 ? each_run(CopyEnds<8>()) : each_run(CopyEnds<4>());
  }
#endif
  each_run(copy_bytes);
}

// Goes along the longer side. With a cache, that is done in strips whose lines stay in it.
[[maybe_unused]] PLUCK_NOINLINE void copy_lengthwise(Byte* to, const Byte* from,
                                                     const CopyBlock& block) {
  const bool turns = block.outer.size > block.inner.size;
  CopyBlock strip = {turns ? block.outer : block.inner, turns ? block.inner : block.outer,
                     block.width};
  if constexpr (PLUCK_MICROCONTROLLER) return copy_lines(to, from, strip);
  constexpr std::ptrdiff_t kStrip = 256;
  const CopyAxis along = strip.inner;
  for (std::ptrdiff_t done = 0; done < along.size; done += strip.inner.size) {
    strip.inner.size = lesser(along.size - done, kStrip);
    copy_lines(to + done * along.to_step, from + done * along.from_step, strip);
  }
}

}  // namespace

void copy_in_order(Byte* to, const Byte* from, const CopyBlock& block) {
  if (block.inner.to_step == block.width) {
    if (block.inner.from_step == block.width) return copy_runs(to, from, block);
    if (!kPreferSize && block.inner.from_step == 0) return fill_lines(to, from, block);
  }
  copy_lines(to, from, block);
}

void copy_block(Isa isa, Byte* to, const Byte* from, const CopyBlock& block) {
  if constexpr (!kPreferSize) {
    const CopyAxis& inner = block.inner;
    const bool writes_runs = inner.to_step == block.width;
    const bool reads_runs = inner.from_step == block.width;
    if (!reads_runs && inner.from_step != 0 && block.outer.from_step == block.width) {
      if (writes_runs && transpose_block(isa, to, from, block)) return;
      return copy_lengthwise(to, from, block);
    }
    const bool has_quick_runs = writes_runs && reads_runs && inner.size * block.width >= kQuickRun;
    if (inner.size <= kShortLine && block.outer.size > inner.size && !has_quick_runs) {
      return copy_lengthwise(to, from, block);
    }
  }
  copy_in_order(to, from, block);
}

}  // namespace pluck::detail
