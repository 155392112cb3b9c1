// Scanning a dense line a word at a time, on cores without vectors.

template <class Test>
inline constexpr bool kHasDenseScan = PLUCK_HAS_WORDS && sizeof(typename Test::Bits) < 8;
// Equal floats may differ in their bits.
template <>
inline constexpr bool kHasDenseScan<IsChange<FloatKeys<std::uint16_t>>> = false;

inline constexpr std::ptrdiff_t kLeastDenseScan = 8;

// 1 in each lane that is not zero.
template <class T>
constexpr Word nonzero_lanes(Word word) {
  constexpr Word kLow = ~kTopBits<T>;
  return ((((word & kLow) + kLow) | word) & ~kLow) >> (8 * sizeof(T) - 1);
}

// The aligned word of 8- or 16-bit elements at `at`, with a non-zero lane for each hit.
template <class T>
Word hit_lanes(const IsNonzero<T>& test, const Byte* at) {
  return sizeof(T) == 1 ? load<Word>(at) : load<Word>(at) & repeat<T>(test.magnitude);
}

template <class Keys, class T = typename Keys::Bits>
Word hit_lanes(const IsChange<Keys>& /*test*/, const Byte* at) {
  const auto word = load<Word>(at);
  const Word before = word << 8 * sizeof(T) | load<T>(at - sizeof(T));
  return IsChange<Keys>::kIsBool ? nonzero_lanes<T>(word) ^ nonzero_lanes<T>(before)
                                 : word ^ before;
}

// Appends `position` after `last`. The hint keeps this behind a branch, which costs less than the
// conditional instructions that GCC would run for every element.
PLUCK_ALWAYS_INLINE void append_hit(std::uintptr_t& last, unsigned position) {
  last += sizeof(Hit);
  keep_in_register(last);
  store_at(last, static_cast<Hit>(position));
}

// Appends the non-zero lanes of `word`, the first of which is at `position`. Shifts set the flags
// on every core, and need no constant in a register.
template <class T>
PLUCK_ALWAYS_INLINE void append_lanes(std::uintptr_t& last, Word word, unsigned position) {
  if constexpr (sizeof(T) == 2) {
    if (word << 16 != 0) append_hit(last, position);
    if (word >> 16 != 0) append_hit(last, position + 1);
  } else {
    // The hints keep each half in one register, rather than the word beside it too.
    if (Word low = word << 16; low != 0) {
      keep_in_register(low);
      if (low << 8 != 0) append_hit(last, position);
      if (low >> 24 != 0) append_hit(last, position + 1);
    }
    if (Word high = word >> 16; high != 0) {
      keep_in_register(high);
      if (high << 24 != 0) append_hit(last, position + 2);
      if (high >> 8 != 0) append_hit(last, position + 3);
    }
  }
}

// Appends the hits in blocks of kWords aligned words, until the list is full or less than a block
// is left before `end`. Returns where it stopped. Inlined, it runs out of registers on Thumb-1.
template <unsigned kWords, class Test>
PLUCK_NOINLINE const Byte* find_in_words(Test is_hit, const Byte* at, const Byte* end,
                                         HitList& list, unsigned position) {
  using T = typename Test::Bits;
  constexpr unsigned kWordLanes = sizeof(Word) / sizeof(T);
  const Byte* const stop = at + static_cast<std::size_t>(end - at) / (4 * kWords) * (4 * kWords);
  const std::uintptr_t full = address_of(list.full) - sizeof(Hit);
  std::uintptr_t last = address_of(list.end) - sizeof(Hit);
  while (at != stop && last < full) {
    PLUCK_UNROLL(8)
    for (unsigned i = 0; i < kWords; ++i) {
      if constexpr (kWordLanes == 1) {
        if (is_hit(at + 4 * i)) append_hit(last, position + i);
      } else if (const Word word = hit_lanes(is_hit, at + 4 * i); word != 0) {
        append_lanes<T>(last, word, position + i * kWordLanes);
      }
    }
    at += kWords * sizeof(Word);
    position += kWords * kWordLanes;
    keep_in_register(at);
    keep_in_register(position);
  }
  list.end = pointer_to<Hit>(last) + 1;
  return at;
}

// `find_hits` for a dense line of at least kLeastDenseScan elements.
template <class Test>
std::ptrdiff_t find_dense(const ScanLine& line, HitList& list, unsigned position) {
  using T = typename Test::Bits;
  const Test is_hit(line.dtype, sizeof(T));
  const Byte* const first = line.at.get();
  const Byte* const end = first + static_cast<std::size_t>(line.length) * sizeof(T);
  const Byte* at = first;
  const auto done = [&] {
    return static_cast<unsigned>(static_cast<std::size_t>(at - first) / sizeof(T));
  };
  const auto test_up_to = [&](const Byte* stop) {
    for (; at != stop; at += sizeof(T)) {
      if (is_hit(at)) *list.end++ = static_cast<Hit>(position + done());
    }
  };
  if constexpr (sizeof(T) < 4) test_up_to(at + bytes_to_word(at));
  at = find_in_words<8>(is_hit, at, end, list, position + done());
  if (sizeof(T) < 4 && end - at >= kWordBytes)
    at = find_in_words<1>(is_hit, at, end, list, position + done());
  if (list.end < list.full) test_up_to(end);
  return static_cast<std::ptrdiff_t>(done());
}

// The hits in all but the last few elements of a dense line. Moves `address` and `length` to those.
template <class Test>
std::ptrdiff_t count_dense(std::uintptr_t& address, std::ptrdiff_t& length, Dtype dtype) {
  using T = typename Test::Bits;
  constexpr std::ptrdiff_t kBlock = 16 / sizeof(T);
  const Test is_hit(dtype, sizeof(T));
  const Byte* at = pointer_to(address);
  std::ptrdiff_t hits = 0;
  for (; sizeof(T) < 4 && length > 0 && bytes_to_word(at) != 0; --length, at += sizeof(T)) {
    hits += is_hit(at) ? 1 : 0;
  }
  while (length >= kBlock) {
    // Few enough that the sum of all lanes fits one.
    const std::ptrdiff_t blocks =
        lesser<std::ptrdiff_t>(length / kBlock, sizeof(T) == 1 ? 15 : 4095);
    length -= blocks * kBlock;
    Word sums = 0;
    for (const Byte* const stop = at + 16 * blocks; at != stop; at += 16) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 16; i += 4) {
        if constexpr (sizeof(T) == 4) {
          if (is_hit(at + i)) ++sums;
        } else if (const Word word = hit_lanes(is_hit, at + i); kSuperscalar || word != 0) {
          sums += nonzero_lanes<T>(word);
          // Or GCC drops the branch, and does the arithmetic for the many empty words too.
          if constexpr (!kSuperscalar) keep_in_register(sums);
        }
      }
    }
    hits += static_cast<std::ptrdiff_t>(sums * repeat<T>(1) >> (32 - 8 * sizeof(T)));
  }
  address = address_of(at);
  return hits;
}
