// Lines that repeat one element.
#include "kernels/layout/loops/copy_loops.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Fills as much of [to, end) as it can with `pattern`, which repeats `value`, and returns where it
// stopped.
template <class T, class Pattern>
Byte* fill_wide(Byte* to, Byte* end, [[maybe_unused]] T value, Pattern pattern) {
#if PLUCK_HAS_VECTORS
  using namespace baseline;
  if (end - to < kVectorBytes) return to;
  const Vec<Byte> lanes = vcast<Byte>(splat(pattern));
  for (; end - to >= 4 * kVectorBytes; to += 4 * kVectorBytes) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) vstore(to + i * kVectorBytes, lanes);
  }
  for (; end - to > kVectorBytes; to += kVectorBytes) vstore(to, lanes);
  vstore(end - kVectorBytes, lanes);
  return end;
#else
  constexpr std::ptrdiff_t kBytes = sizeof pattern;
  for (; to != end && bytes_to_word(to) != 0; to += sizeof(T)) store(to, value);
  for (const Byte* stop = to + ((end - to) & -(8 * kBytes)); to != stop; to += 8 * kBytes) {
    PLUCK_UNROLL(8)
    for (int i = 0; i < 8; ++i) store(to + i * kBytes, pattern);
  }
  for (; end - to >= kBytes; to += kBytes) store(to, pattern);
  return to;
#endif
}

template <class T>
auto pattern_of(T value) {
  using Pattern = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  return static_cast<Pattern>(value * (~Pattern{0} / static_cast<T>(~T{0})));
}

template <class T>
void fill_lines(Byte* to, const Byte* from, const CopyBlock& block) {
  PLUCK_ASSERT(block.inner.to_step == sizeof(T) && block.inner.from_step == 0);
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t bytes = block.inner.size * block.width;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    const T value = load<T>(from + line * outer.from_step);
    const auto pattern = pattern_of(value);
    Byte* const end = to + line * outer.to_step + bytes;
    for (Byte* at = fill_wide(end - bytes, end, value, pattern); at != end; at += sizeof(T)) {
      store(at, value);
      // Or the compiler would call memset.
      keep_in_register(at);
    }
  }
}

#if PLUCK_HAS_VECTORS
// Lines of one to two vectors that all repeat the same element, as in the margin of an image.
template <class T>
void fill_line_ends(Byte* to, const Byte* from, const CopyBlock& block) {
  using namespace baseline;
  const Vec<Byte> lanes = vcast<Byte>(splat(pattern_of(load<T>(from))));
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t last = block.inner.size * block.width - kVectorBytes;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    vstore(to + line * outer.to_step, lanes);
    vstore(to + line * outer.to_step + last, lanes);
  }
}
#endif

}  // namespace

CopyLoop fill_loop(const CopyBlock& block) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    loop = fill_lines<decltype(bits)>;
#if PLUCK_HAS_VECTORS
    const std::ptrdiff_t bytes = block.inner.size * block.width;
    if (bytes <= 2 * baseline::kVectorBytes && bytes >= baseline::kVectorBytes &&
        block.outer.from_step == 0) {
      loop = fill_line_ends<decltype(bits)>;
    }
#endif
  });
  return loop;
}

}  // namespace pluck::detail
