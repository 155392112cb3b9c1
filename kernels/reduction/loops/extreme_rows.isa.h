// SPDX-License-Identifier: Apache-2.0
// Searches lines whose elements are adjacent: first for the greatest key, then for where it is.

template <class Keys, class T = typename Keys::Lane>
MaskBits lanes_with_key(const Keys& keys, const Byte* from, Vec<T> key) {
  return mask_bits(vequal(keys(vload<T>(from)), key));
}

// The position of `best` in a row, by a walk from the vector at `from`, which does not lie past it.
template <class Keys, class T = typename Keys::Lane>
std::ptrdiff_t locate(const Keys& keys, T best, const Byte* row, const Byte* final_vector,
                      const Byte* from, bool last) {
  const Vec<T> key = splat(best);
  const auto position = [row](const Byte* vector) {
    return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(vector - row) / sizeof(T));
  };
  if (last) {
    for (; from > row; from -= lesser(kVectorBytes, from - row)) {
      const MaskBits bits = lanes_with_key(keys, from, key);
      if (bits != 0) return position(from) + last_lane<T>(bits);
    }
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
void search_long_rows(const ExtremeLines& given) {
  ExtremeLines lines = given;
  using T = typename Keys::Lane;
  constexpr std::ptrdiff_t kBlockBytes = Keys::kBlockVectors * kVectorBytes;
  PLUCK_ASSERT(lines.step == sizeof(T) && lines.length * lines.step >= kBlockBytes);
  const Keys keys(lines.rule);
  const bool last = lines.rule.last;
  while (lines.count != 0) {
    const Byte* const row = lines.data;
    const Byte* const final_block = row + lines.length * lines.step - kBlockBytes;
    T best = kLeastKey<T>;
    const Byte* best_block = row;
    for (const Byte* block = row;;) {
      const T key = Lanes::greatest(keys.peak(block));
      if (key > best || (last && key == best)) {
        best = key;
        best_block = block;
      }
      if (block == final_block) break;
      block += kBlockBytes;
      // A load that straddles two cache lines costs two.
      if constexpr (kSuperscalar) block -= address_of(block) % kVectorBytes;
      block = lesser(block, final_block);
    }
    const Byte* const from = last ? best_block + kBlockBytes - kVectorBytes : best_block;
    lines.answer<T>(locate(keys, best, row, final_block + kBlockBytes - kVectorBytes, from, last));
  }
}

// Each lane keeps its best key and that element's priority in a tie. Priorities fall along a walk.
template <class T, class Priority>
struct RankedLanes {
  Vec<T> best;
  Vec<Priority> best_priorities;
  Vec<Priority> priorities;

  void offer(Vec<T> keys, Priority drop) {
    priorities = Lanes::plus(priorities, drop);
    best_priorities = select_if_greater(keys, best, priorities, best_priorities);
    best = vmax(best, keys);
  }
};

// Rows of at least a vector but less than a block, without a branch on the data.
template <class Keys>
void search_medium_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  using Priority = std::conditional_t<sizeof(T) == 1, std::uint8_t, T>;
  static_assert(Keys::kBlockVectors * kLanes<T> - 1 <= std::numeric_limits<Priority>::max());
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.step == sizeof(T) && lines.length >= kLanes<T>);
  PLUCK_ASSERT(lines.length < Keys::kBlockVectors * kLanes<T>);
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
  while (lines.count != 0) {
    const Byte* const first = lines.data + (last ? span : 0);
    const Byte* from = first;
    RankedLanes<T, Priority> lanes{keys(vload<T>(from)), first_priorities, first_priorities};
    for (std::ptrdiff_t left = inner_vectors; left != 0; --left) {
      lanes.offer(keys(vload<T>(from += step)), static_cast<Priority>(-kLanes<T>));
    }
    lanes.offer(keys(vload<T>(last ? first - span : first + span)), final_drop);
    const Vec<Priority> tied = select_if_greater(splat(Lanes::greatest(lanes.best)), lanes.best,
                                                 splat<Priority>(0), lanes.best_priorities);
    const auto priority = static_cast<std::ptrdiff_t>(Lanes::greatest(tied));
    lines.answer<T>(last ? priority : final - priority);
  }
}

// Rows of one to two vectors, where the first of tied elements wins: two loads that overlap.
template <class Keys, class Position>
void search_paired_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.step == sizeof(T) && !lines.rule.last);
  PLUCK_ASSERT(lines.length >= kLanes<T> && lines.length <= 2 * kLanes<T>);
  const Keys keys(lines.rule);
  const std::ptrdiff_t second_lane = lines.length - kLanes<T>;
  const std::ptrdiff_t second_offset = second_lane * lines.step;
  for (; lines.count != 0; lines.skip(1)) {
    const Vec<T> front = keys(vload<T>(lines.data));
    const Vec<T> back = keys(vload<T>(lines.data + second_offset));
    const Vec<T> best = splat(Lanes::greatest(vmax(front, back)));
    const MaskBits in_front = mask_bits(vequal(front, best));
    const MaskBits in_back = mask_bits(vequal(back, best));
    if constexpr (2 * kVectorBytes * kMaskBitsPerByte <= 8 * sizeof(MaskBits)) {
      store(lines.positions,
            static_cast<Position>(first_lane<T>(in_front | in_back << second_offset)));
    } else {
      // All ones if the winner is in the second vector, since a branch would be mispredicted.
      const std::ptrdiff_t is_back = in_front == 0 ? -1 : 0;
      const MaskBits bits = in_front | (in_back & static_cast<MaskBits>(is_back));
      store(lines.positions, static_cast<Position>((second_lane & is_back) + first_lane<T>(bits)));
    }
  }
}

// Packed rows shorter than a vector. A load runs on into the next rows, so the final ones are left
// to the scalar search.
template <class ScalarKeys>
void search_short_rows(const ExtremeLines& given) {
  using T = typename LaneKeys<ScalarKeys>::Lane;
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.length < kLanes<T> && lines.line_step == lines.length * lines.step);
  const LaneKeys<ScalarKeys> keys(lines.rule);
  const Mask<T> in_row = vgreater(splat(static_cast<T>(lines.length)), iota<T>());
  const Vec<T> ceiling = vselect(in_row, splat(std::numeric_limits<T>::max()), splat(kLeastKey<T>));
  const MaskBits row_bits = mask_bits(in_row);
  const std::ptrdiff_t left = (kLanes<T> - 1) / lines.length;
  while (lines.count > left) {
    const Vec<T> own = vmin(keys(vload<T>(lines.data)), ceiling);
    const MaskBits bits = mask_bits(vequal(own, splat(Lanes::greatest(own)))) & row_bits;
    lines.answer<T>(lines.rule.last ? last_lane<T>(bits) : first_lane<T>(bits));
  }
  if (lines.count != 0) search_by_keys<ScalarKeys>(ExtremeLines(lines));
}

// The winners of rows of at least a vector of integers, which need no position.
template <class Keys>
void fold_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  constexpr std::ptrdiff_t kBlockBytes = Keys::kBlockVectors * kVectorBytes;
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.step == sizeof(T) && lines.length >= kLanes<T>);
  const Keys keys(lines.rule);
  for (; lines.count != 0; lines.skip(1)) {
    const Byte* from = lines.data;
    const Byte* const final_vector = from + lines.length * lines.step - kVectorBytes;
    Vec<T> best = keys(vload<T>(final_vector));
    for (; final_vector - from >= kBlockBytes; from += kBlockBytes) {
      best = vmax(best, keys.peak(from));
    }
    for (; from < final_vector; from += kVectorBytes) best = vmax(best, keys(vload<T>(from)));
    store(lines.positions, static_cast<T>(Lanes::greatest(best) ^ keys.flip.raw[0]));
  }
}
