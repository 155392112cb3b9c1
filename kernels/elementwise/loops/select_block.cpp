#include "kernels/elementwise/loops/select_block.h"

#include "kernels/layout/loops/copy_block.h"
#include "platform/vector/word.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/select_block.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

template <class T>
PLUCK_NOINLINE void select_elements(const SelectPointers& line, const SelectAxis& axis,
                                    std::ptrdiff_t done) {
  const SelectSteps step = axis.steps;
  SelectPointers at = moved(line, step, done);
  std::ptrdiff_t count = axis.size - done;
  for (;;) {
    if constexpr (PLUCK_MICROCONTROLLER) {
      store(at.out, load<T>(*at.mask != 0 ? at.yes : at.no));
    } else {
      // A branch on the mask would often be mispredicted.
      const auto clear = static_cast<T>(T{*at.mask != 0} - 1);
      store(at.out, static_cast<T>((load<T>(at.yes) & ~clear) | (load<T>(at.no) & clear)));
    }
    if (--count == 0) return;
    at = moved(at, step);
  }
}

#if PLUCK_HAS_WORDS

// In each byte, `yes` if that of `mask` is not zero.
PLUCK_ALWAYS_INLINE Word select_bytes(Word mask, Word yes, Word no) {
#if defined(PLUCK_USES_DSP)
  return select_at_least<std::uint8_t>(0, mask, no, yes);
#else
  constexpr Word kLowBits = ~kTopBits<std::uint8_t>;
  const Word ones = ((((mask & kLowBits) + kLowBits) | mask) & ~kLowBits) >> 7;
  return no ^ ((yes ^ no) & ones * 0xFF);
#endif
}

// Like `select_vectors`, for bytes in aligned words.
PLUCK_NOINLINE std::ptrdiff_t select_words(const SelectPointers& line, const SelectAxis& axis) {
  SelectPointers at = line;
  const Word copies[] = {repeat<Byte>(*at.yes), repeat<Byte>(*at.no)};
  if (axis.steps.yes == 0) at.yes = reinterpret_cast<const Byte*>(&copies[0]);
  if (axis.steps.no == 0) at.no = reinterpret_cast<const Byte*>(&copies[1]);
  const std::uintptr_t addresses =
      address_of(at.out) | address_of(at.mask) | address_of(at.yes) | address_of(at.no);
  if (addresses % sizeof(Word) != 0) return 0;
  const SelectSteps steps = {kWordBytes, kWordBytes, axis.steps.yes * kWordBytes,
                             axis.steps.no * kWordBytes};
  const std::ptrdiff_t count = axis.size & -kWordBytes;
  for (const Byte* const end = at.out + count; at.out != end; at = moved(at, steps)) {
    store(at.out, select_bytes(load<Word>(at.mask), load<Word>(at.yes), load<Word>(at.no)));
  }
  return count;
}

// Likewise, four elements at a time.
template <class T>
PLUCK_NOINLINE std::ptrdiff_t select_fours(const SelectPointers& line, const SelectAxis& axis) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  SelectPointers at = line;
  T copies[2][4];
  for (int i = 0; i < 4; ++i) copies[0][i] = load<T>(at.yes), copies[1][i] = load<T>(at.no);
  if (axis.steps.yes == 0) at.yes = reinterpret_cast<const Byte*>(copies[0]);
  if (axis.steps.no == 0) at.no = reinterpret_cast<const Byte*>(copies[1]);
  const SelectSteps steps = {4 * kWidth, 4, 4 * axis.steps.yes, 4 * axis.steps.no};
  const std::ptrdiff_t count = axis.size & -4;
  for (const Byte* const end = at.mask + count; at.mask != end; at = moved(at, steps)) {
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t i = 0; i < 4; ++i) {
      store(at.out + i * kWidth,
            at.mask[i] != 0 ? load<T>(at.yes + i * kWidth) : load<T>(at.no + i * kWidth));
    }
  }
  return count;
}

#endif

// Does as much of a contiguous line as it can several elements at a time, and returns how much.
template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t select_packed([[maybe_unused]] Isa isa,
                                                 [[maybe_unused]] const SelectPointers& line,
                                                 [[maybe_unused]] const SelectAxis& axis) {
#if PLUCK_HAS_VECTORS
  return PLUCK_FOR_ISA(isa, select_vectors<T>)(line, axis);
#elif PLUCK_HAS_WORDS
  if constexpr (sizeof(T) == 8) {
    return 0;
  } else {
    const std::ptrdiff_t done = sizeof(T) == 1 ? select_words(line, axis) : 0;
    return done != 0 ? done : select_fours<T>(line, axis);
  }
#else
  return 0;
#endif
}

// With one mask byte for each line, lines are plain copies.
PLUCK_NOINLINE void copy_chosen_lines(const SelectPointers& start, const SelectBlock& block) {
  const SelectSteps& steps = block.inner.steps;
  CopyBlock copy = {{block.inner.size, steps.out, 0}, {1, 0, 0}, block.width};
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    const SelectPointers line = moved(start, block.outer.steps, row);
    const bool is_set = *line.mask != 0;
    const Byte* const from = is_set ? line.yes : line.no;
    copy.inner.from_step = is_set ? steps.yes : steps.no;
    if (from != line.out) copy_in_order(line.out, from, copy);
  }
}

PLUCK_NOINLINE void select_lines(Isa isa, const SelectPointers& start, const SelectBlock& block) {
  const bool goes_across =
      !kPreferSize && block.inner.size <= kShortLine && block.outer.size > block.inner.size;
  const SelectAxis& inner = goes_across ? block.outer : block.inner;
  const SelectAxis& outer = goes_across ? block.inner : block.outer;
  const SelectSteps& steps = inner.steps;
  const std::ptrdiff_t width = block.width;
  const bool is_packed = !kPreferSize && steps.out == width && steps.mask == 1 &&
                         (steps.yes == width || steps.yes == 0) &&
                         (steps.no == width || steps.no == 0);
  SelectPointers line = start;
  for (std::ptrdiff_t rows = outer.size;; line = moved(line, outer.steps)) {
    with_width(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      using T = decltype(bits);
      const std::ptrdiff_t done = is_packed ? select_packed<T>(isa, line, inner) : 0;
      if (done != inner.size) select_elements<T>(line, inner, done);
    });
    if (--rows == 0) return;
  }
}

}  // namespace

void select_block(Isa isa, const SelectPointers& start, const SelectBlock& block) {
  if (!kPreferSize && block.inner.steps.mask == 0 && block.inner.size > 2 * kShortLine) {
    return copy_chosen_lines(start, block);
  }
  select_lines(isa, start, block);
}

}  // namespace pluck::detail
