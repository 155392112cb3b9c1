// SPDX-License-Identifier: Apache-2.0
// See short_lines.h. A lane holds a word: a key at its top, and the inverse of a position below.

#include "platform/vector/spaced_lanes.isa.h"

using Words = Vec<std::uint32_t>;
constexpr std::ptrdiff_t kLines = kLanes<std::uint32_t>;

PLUCK_ALWAYS_INLINE void order_pair(Words& better, Words& worse) {
  const Words greatest = vmax(better, worse);
  worse = vmin(better, worse);
  better = greatest;
}

// Passes the words from `next` to `end`, four at a time, through the `size` sorted ones of `list`,
// which they follow. Returns its new size, of at most `kept`.
PLUCK_ALWAYS_INLINE std::ptrdiff_t merge_words(Words* list, std::ptrdiff_t size,
                                               std::ptrdiff_t kept, const Words* end) {
  for (const Words* next = list + size; next < end; next += 4) {
    Words a = next[0], b = next[1], c = next[2], d = next[3];
    for (std::ptrdiff_t slot = 0; slot < size; ++slot) {
      Words best = list[slot];
      order_pair(best, a), order_pair(best, b), order_pair(best, c), order_pair(best, d);
      list[slot] = best;
    }
    if (size == kept) continue;
    order_pair(a, b), order_pair(c, d), order_pair(a, c), order_pair(b, d), order_pair(b, c);
    Words* const tail = list + size;
    tail[0] = a, tail[1] = b, tail[2] = c, tail[3] = d;
    size = lesser(size + 4, kept);
  }
  return size;
}

// Sets the words from `word` to `end`, from the elements at `position` on. NaNs get no proper key,
// and make it return false.
template <class Bits, bool kIsFloat>
PLUCK_ALWAYS_INLINE bool load_words(const LineTask& line, std::ptrdiff_t position,
                                    std::uint32_t position_mask, Words* word, const Words* end) {
  constexpr int kShift = 32 - 8 * sizeof(Bits);
  constexpr std::uint32_t kSign = kSignBit<std::uint32_t>;
  const KeyRun run = line.run;
  const SpacedLanes lines(line.lines.step[0]);
  const std::uint32_t flip = kIsFloat ? FloatKeys<Bits>(run.dtype, run.order).flip
                                      : IntegerKeys<Bits>(run.dtype, run.order).flip;
  // What lies below the key, and the bits of the key to invert.
  Words tag = splat((kIsFloat ? kSign : flip << kShift) + position_mask -
                    static_cast<std::uint32_t>(position));
  Words greatest = splat<std::uint32_t>(0);
  for (const Byte* at = run.at(position); word != end; at = advanced(at, run.step)) {
    Words bits = lines.read<Bits>(at) << kShift;
    if constexpr (kIsFloat) {
      const auto late = vcast<std::uint32_t>(vcast<std::int32_t>(bits ^ (flip << kShift)) >> 31);
      bits = bits & ~kSign;
      greatest = vmax(greatest, bits);
      bits = ((bits ^ late) - late) & ~position_mask;
    }
    *word++ = bits ^ tag;
    tag = tag - 1;
  }
  const std::uint32_t infinity = infinity_bits<Bits>(run.dtype);
  return !kIsFloat || !any(vgreater(greatest, splat(infinity << kShift)));
}

// Leaves the best `kept` words of each line in `list`, unless there is a NaN.
template <class Bits, bool kIsFloat>
PLUCK_ALWAYS_INLINE bool fill_lists(const LineTask& line, std::uint32_t position_mask, Words* list,
                                    std::ptrdiff_t kept) {
  for (std::ptrdiff_t size = 0, done = 0; done != line.run.count;) {
    const std::ptrdiff_t count = lesser(line.run.count - done, (tuning::kLaneBuffer - size) & -4);
    Words* const end = list + size + count;
    Words* const padding = end + (-count & 3) - 3;
    padding[0] = padding[1] = padding[2] = splat<std::uint32_t>(0);
    if (!load_words<Bits, kIsFloat>(line, done, position_mask, list + size, end)) return false;
    size = merge_words(list, size, kept, end);
    done += count;
  }
  return true;
}

template <class Bits>
PLUCK_ALWAYS_INLINE void write_lists(const LineTask& line, std::uint32_t position_mask,
                                     const Words* list) {
  const auto each_entry = [&](const Slots slots, std::ptrdiff_t line_step, auto bits, auto entry) {
    const SpacedLanes lines(line_step);
    const Words* const words = list + line.skipped;
    for (std::ptrdiff_t i = 0, count = line.k - line.skipped; i != count; ++i) {
      lines.write<decltype(bits)>(slots.at(i), entry((words[i] & position_mask) ^ position_mask));
    }
  };
  if (line.values.is_given()) {
    each_entry(line.values, line.lines.step[1], Bits{},
               [lines = SpacedLanes(line.lines.step[0]), run = line.run](Words positions) {
                 return lines.read<Bits>(run.first, positions, run.step);
               });
  }
  if (!line.indices.is_given()) return;
  with_width<kBuiltIndices>(line.indices.width, [&](auto bits) {
    each_entry(line.indices, line.lines.step[2], bits, [](Words positions) { return positions; });
  });
}

// Whether two neighbours in any list agree in all that is left of their keys.
inline bool has_ties(const Words* list, std::ptrdiff_t size, std::uint32_t position_mask) {
  Words closest = splat(kAllBits<std::uint32_t>);
  for (std::ptrdiff_t i = 1; i < size; ++i) closest = vmin(closest, list[i - 1] ^ list[i]);
  return any(vgreater(splat(position_mask + 1), closest));
}

// Stops at lines whose order the words cannot tell, and says whether it met any.
template <class Bits, bool kIsFloat>
PLUCK_NOINLINE bool order_whole_groups(LineTask& line) {
  constexpr bool kIsCut = sizeof(Bits) == 4;
  static_assert(tuning::kLaneBuffer >= tuning::kMostInLanes + 4);
  const auto last_position = static_cast<std::uint32_t>(line.run.count - 1);
  const std::uint32_t mask = kIsCut ? ~0U >> __builtin_clz(last_position | 1) : 0xFFFF;
  // One more entry shows whether the last is certain.
  const std::ptrdiff_t kept = lesser(line.k + (kIsCut ? 1 : 0), line.run.count);
  Words list[tuning::kLaneBuffer];
  for (;;) {
    gather_barrier();
    if (!fill_lists<Bits, kIsFloat>(line, mask, list, kept) ||
        (kIsCut && has_ties(list, kept, mask))) {
      return true;
    }
    write_lists<Bits>(line, mask, list);
    gather_barrier();
    // The last group does some lines again, rather than leave a few.
    if (!line.advance(line.lines.size == kLines ? kLines
                                                : lesser(kLines, line.lines.size - kLines))) {
      return false;
    }
  }
}

template <class Bits>
bool order_groups(LineTask& line) {
  while (line.lines.size >= kLines) {
    const bool is_stuck = is_floating(line.run.dtype)
                              ? order_whole_groups<Bits, sizeof(Bits) >= 2>(line)
                              : order_whole_groups<Bits, sizeof(Bits) == 4>(line);
    if (!is_stuck) return false;
    const std::ptrdiff_t later = std::exchange(line.lines.size, kLines) - kLines;
    insert_in_range(line);
    line.lines.size = later + 1;
    if (!line.advance()) return false;
  }
  return true;
}
