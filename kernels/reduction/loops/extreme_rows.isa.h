// Searches lines whose elements are adjacent: first for the greatest key, then for where it is.

template <class Keys, class T = typename Keys::Lane>
PLUCK_ALWAYS_INLINE MaskBits lanes_with_key(const Keys& keys, const Byte* from, Vec<T> key) {
  return mask_bits(vequal(keys(vload<T>(from)), key));
}

// The position of `best` in a row, by a walk from the vector at `from`, which does not lie past it.
template <class Keys, class T = typename Keys::Lane>
PLUCK_ALWAYS_INLINE std::ptrdiff_t locate(const Keys& keys, T best, const Byte* row,
                                          const Byte* final_vector, const Byte* from, bool last) {
  const Vec<T> key = splat(best);
  const auto position = [row](const Byte* vector) PLUCK_INLINE_LAMBDA {
    return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(vector - row) / sizeof(T));
  };
  if (last) {
    for (; from - row >= kVectorBytes; from -= kVectorBytes) {
      const MaskBits bits = lanes_with_key(keys, from, key);
      if (bits != 0) return position(from) + last_lane<T>(bits);
    }
    const MaskBits bits = lanes_with_key(keys, from, key);
    if (bits != 0) return position(from) + last_lane<T>(bits);
    return last_lane<T>(lanes_with_key(keys, row, key));
  }
  for (; from < final_vector; from += kVectorBytes) {
    const MaskBits bits = lanes_with_key(keys, from, key);
    if (bits != 0) return position(from) + first_lane<T>(bits);
  }
  return position(final_vector) + first_lane<T>(lanes_with_key(keys, final_vector, key));
}

// Rows of at least a block. Only the block that holds the winner is read again, so the time hardly
// depends on the data. The final block overlaps the one before it.
template <class Keys>
PLUCK_NOINLINE void search_long_rows(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  constexpr std::ptrdiff_t kBlockBytes = Keys::kBlockVectors * kVectorBytes;
  const Keys keys(lines.rule);
  const bool last = lines.rule.last;
  for (std::ptrdiff_t line = 0; line < lines.count; ++line) {
    const Byte* const row = lines.data + line * lines.line_step;
    const Byte* const final_block = row + lines.length * lines.step - kBlockBytes;
    T best = kLeastKey<T>;
    const Byte* best_block = row;
    for (const Byte* block = row;;) {
      typename Keys::Peak peak(keys, vload<T>(block));
      PLUCK_UNROLL(32)
      for (std::ptrdiff_t offset = kVectorBytes; offset < kBlockBytes; offset += kVectorBytes) {
        peak.add(keys, vload<T>(block + offset));
      }
      const T key = greatest_lane(peak.result(keys));
      if (key > best || (last && key == best)) {
        best = key;
        best_block = block;
      }
      if (block == final_block) break;
      block += kBlockBytes;
      // A load that straddles two cache lines costs two.
      if constexpr (!PLUCK_MICROCONTROLLER) block -= address_of(block) % kVectorBytes;
      block = lesser(block, final_block);
    }
    const Byte* const from = last ? best_block + kBlockBytes - kVectorBytes : best_block;
    store(lines.positions + line,
          locate(keys, best, row, final_block + kBlockBytes - kVectorBytes, from, last));
  }
}

// Each lane keeps its best key and that element's priority in a tie. Priorities fall along a walk.
template <class T, class Priority>
struct RankedLanes {
  Vec<T> best;
  Vec<Priority> best_priorities;
  Vec<Priority> priorities;

  PLUCK_ALWAYS_INLINE void offer(Vec<T> keys, Priority drop) {
    priorities = plus(priorities, drop);
    best_priorities = select_if_greater(keys, best, priorities, best_priorities);
    best = vmax(best, keys);
  }
};

// Rows of more than a vector but less than a block, without a branch on the data.
template <class Keys>
PLUCK_NOINLINE void search_medium_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  using Priority = std::conditional_t<sizeof(T) == 1, std::uint8_t, T>;
  static_assert(Keys::kBlockVectors * kLanes<T> - 1 <= std::numeric_limits<Priority>::max());
  const ExtremeLines lines = given;
  const Keys keys(lines.rule);
  const bool last = lines.rule.last;
  const std::ptrdiff_t final = lines.length - 1;
  const std::ptrdiff_t span = lines.length * lines.step - kVectorBytes;
  const std::ptrdiff_t step = last ? -kVectorBytes : kVectorBytes;
  const std::ptrdiff_t inner_vectors = (span - 1) / kVectorBytes;
  // The final vector overlaps the one before it.
  const auto final_drop =
      static_cast<Priority>(inner_vectors * kLanes<T> - (lines.length - kLanes<T>));
  const Vec<Priority> first_priorities =
      last ? splat(static_cast<Priority>(lines.length - kLanes<T>)) + iota<Priority>()
           : splat(static_cast<Priority>(final)) - iota<Priority>();
  const Byte* first = lines.data + (last ? span : 0);
  for (std::ptrdiff_t line = 0; line < lines.count; ++line) {
    const Byte* from = first;
    RankedLanes<T, Priority> lanes{keys(vload<T>(from)), first_priorities, first_priorities};
    for (std::ptrdiff_t left = inner_vectors; left != 0; --left) {
      lanes.offer(keys(vload<T>(from += step)), static_cast<Priority>(-kLanes<T>));
    }
    lanes.offer(keys(vload<T>(last ? first - span : first + span)), final_drop);
    const Vec<Priority> tied = select_if_greater(splat(greatest_lane(lanes.best)), lanes.best,
                                                 splat<Priority>(0), lanes.best_priorities);
    const auto priority = static_cast<std::ptrdiff_t>(greatest_lane(tied));
    store(lines.positions + line, last ? priority : final - priority);
    first = advanced(first, lines.line_step);
  }
}

// Rows of one to two vectors: two loads that overlap, and no branch on the data.
template <class Keys, bool kLast>
PLUCK_NOINLINE void search_paired_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  const ExtremeLines lines = given;
  const Keys keys(lines.rule);
  const std::ptrdiff_t second_lane = lines.length - kLanes<T>;
  const std::ptrdiff_t second_offset = second_lane * lines.step;
  const Byte* row = lines.data;
  std::ptrdiff_t* out = lines.positions;
  for (std::ptrdiff_t left = lines.count; left != 0; --left) {
    const Vec<T> front = keys(vload<T>(row));
    const Vec<T> back = keys(vload<T>(row + second_offset));
    const Vec<T> best = splat(greatest_lane(vmax(front, back)));
    const MaskBits in_front = mask_bits(vequal(front, best));
    const MaskBits in_back = mask_bits(vequal(back, best));
    if constexpr (2 * kVectorBytes * kMaskBitsPerByte <= 8 * sizeof(MaskBits)) {
      const MaskBits bits = in_front | in_back << second_offset;
      store(out++, kLast ? last_lane<T>(bits) : first_lane<T>(bits));
    } else {
      // All ones if the winner is in the second vector.
      const auto is_back =
          static_cast<MaskBits>(kLast ? in_back != 0 : in_front == 0) * ~MaskBits{0};
      const MaskBits bits = (in_back & is_back) | (in_front & ~is_back);
      store(out++, (second_lane & -static_cast<std::ptrdiff_t>(is_back & 1U)) +
                       (kLast ? last_lane<T>(bits) : first_lane<T>(bits)));
    }
    row = advanced(row, lines.line_step);
  }
}

// Rows shorter than a vector; returns how many it did. Without Helium's predicates a load runs on
// into the next rows, so they must be packed, and the final ones are left.
template <class Keys>
PLUCK_NOINLINE std::ptrdiff_t search_short_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  const ExtremeLines lines = given;
  const Keys keys(lines.rule);
  const Mask<T> in_row = vgreater(splat(static_cast<T>(lines.length)), iota<T>());
  const Vec<T> ceiling = vselect(in_row, splat(std::numeric_limits<T>::max()), splat(kLeastKey<T>));
  const MaskBits row_bits = mask_bits(in_row);
  std::ptrdiff_t count = lines.count;
#if !defined(PLUCK_USES_HELIUM)
  if (lines.line_step != lines.length * lines.step) return 0;
  count = greater<std::ptrdiff_t>(count - (kLanes<T> - 1) / lines.length, 0);
#endif
  for (std::ptrdiff_t line = 0; line < count; ++line) {
    const Byte* const row = lines.data + line * lines.line_step;
#if defined(PLUCK_USES_HELIUM)
    const Vec<T> own = vmin(keys(vload<T>(row, in_row)), ceiling);
#else
    const Vec<T> own = vmin(keys(vload<T>(row)), ceiling);
#endif
    const MaskBits bits = mask_bits(vequal(own, splat(greatest_lane(own)))) & row_bits;
    store(lines.positions + line, lines.rule.last ? last_lane<T>(bits) : first_lane<T>(bits));
  }
  return count;
}
