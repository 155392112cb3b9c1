#include "kernels/micro/select_block.h"

#include "kernels/micro/copy_block.h"
#include "platform/vector/word.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/micro/select_block.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

template <class T>
PLUCK_NOINLINE void select_elements(SelectPointers at, const SelectSteps& steps,
                                    std::ptrdiff_t count) {
  const SelectSteps step = steps;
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
#if defined(PLUCK_ISA_DSP)
  return select_at_least<std::uint8_t>(0, mask, no, yes);
#else
  constexpr Word kLowBits = ~kTopBits<std::uint8_t>;
  const Word ones = ((((mask & kLowBits) + kLowBits) | mask) & ~kLowBits) >> 7;
  return no ^ ((yes ^ no) & ones * 0xFF);
#endif
}

// Like `select_vectors`, for bytes in aligned words.
std::ptrdiff_t select_words(SelectPointers at, const SelectAxis& axis) {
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

#endif

// Does as much of a contiguous line as it can several elements at a time, and returns how much.
template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t select_packed([[maybe_unused]] Isa isa,
                                                 [[maybe_unused]] const SelectPointers& line,
                                                 [[maybe_unused]] const SelectAxis& axis) {
#if PLUCK_HAS_VECTORS
  return PLUCK_FOR_ISA(isa, select_vectors<T>)(line, axis);
#else
#if PLUCK_HAS_WORDS
  if constexpr (sizeof(T) == 1) return select_words(line, axis);
#endif
  return 0;
#endif
}

// With one mask byte for each line, lines are plain copies.
void copy_chosen_lines(Isa isa, const SelectPointers& start, const SelectBlock& block) {
  const SelectSteps& steps = block.inner.steps;
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    const SelectPointers line = moved(start, block.outer.steps, row);
    const bool is_set = *line.mask != 0;
    const Byte* const from = is_set ? line.yes : line.no;
    if (from == line.out) continue;
    copy_block(
        isa, line.out, from,
        {{block.inner.size, steps.out, is_set ? steps.yes : steps.no}, {1, 0, 0}, block.width});
  }
}

}  // namespace

void select_block(Isa isa, const SelectPointers& start, const SelectBlock& block) {
  const bool goes_across =
      !kPreferSize && block.inner.size <= kShortLine && block.outer.size > block.inner.size;
  const SelectAxis& inner = goes_across ? block.outer : block.inner;
  const SelectAxis& outer = goes_across ? block.inner : block.outer;
  const SelectSteps& steps = inner.steps;
  if (!kPreferSize && !goes_across && steps.mask == 0 && inner.size > kShortLine) {
    return copy_chosen_lines(isa, start, block);
  }
  const std::ptrdiff_t width = block.width;
  const bool is_packed = !kPreferSize && steps.out == width && steps.mask == 1 &&
                         (steps.yes == width || steps.yes == 0) &&
                         (steps.no == width || steps.no == 0);
  for (std::ptrdiff_t row = 0; row < outer.size; ++row) {
    const SelectPointers line = moved(start, outer.steps, row);
    with_width(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      using T = decltype(bits);
      const std::ptrdiff_t done = is_packed ? select_packed<T>(isa, line, inner) : 0;
      if (done != inner.size)
        select_elements<T>(moved(line, steps, done), steps, inner.size - done);
    });
  }
}

}  // namespace pluck::detail
