// SPDX-License-Identifier: Apache-2.0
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

// Hands `sink` the hits of the aligned word at `at`, whose first element is `first` after its
// place.
template <class Test, class Sink>
PLUCK_ALWAYS_INLINE void scan_word(const Test& is_hit, const Byte* at, unsigned first, Sink& sink) {
  using T = typename Test::Bits;
  Word word = 1;
  if constexpr (sizeof(T) < 4) word = hit_lanes(is_hit, at);
  if (PLUCK_UNLIKELY(word == 0)) return;
  PLUCK_UNROLL(4)
  for (unsigned lane = 0; lane < sizeof(Word) / sizeof(T); ++lane) {
    // A load costs no more than a mask, and needs no constant in a register.
    const bool hit = std::is_same_v<Test, IsNonzero<T>> || sizeof(T) == 4
                         ? is_hit(at + lane * sizeof(T))
                         : (word & Word{kAllBits<T>} << 8 * sizeof(T) * lane) != 0;
    if (PLUCK_UNLIKELY(!hit)) continue;
    // With the hints, a miss is one branch over the hit's code. GCC would rather run conditional
    // instructions for every element, or jump away and back for every hit.
    __asm__ volatile("");
    sink.take(first + lane);
  }
}

// The loop of `scan_dense`. If given `is_full`, it asks after each block of kWords words.
template <unsigned kWords, class Test, class Sink, class... IsFull>
PLUCK_ALWAYS_INLINE void scan_blocks(const Test& is_hit, const Byte* at, const Byte* end,
                                     Sink& sink, IsFull... is_full) {
  constexpr unsigned kWidth = sizeof(typename Test::Bits);
  constexpr unsigned kBlockBytes = kWords * sizeof(Word);
  // One loop takes the elements before the blocks, and then those after them.
  for (const Byte* stop = kWidth < 4 ? at + lesser(bytes_to_word(at), end - at) : at;; stop = end) {
    for (; at != stop; at += kWidth, sink.skip(1)) {
      if (is_hit(at)) sink.take(0);
    }
    if (at == end) return;
    for (stop = at + static_cast<std::size_t>(end - at) / kBlockBytes * kBlockBytes; at != stop;) {
      PLUCK_UNROLL(8)
      for (unsigned i = 0; i < kBlockBytes; i += 4) scan_word(is_hit, at + i, i / kWidth, sink);
      at += kBlockBytes;
      keep_in_register(at);
      sink.skip(kBlockBytes / kWidth);
      if ((is_full() || ...)) return;
    }
  }
}

struct ListSink {
  Hit* end;
  unsigned position;

  void take(unsigned i) { *end++ = static_cast<Hit>(position + i); }
  void skip(unsigned count) { keep_in_register(position += count); }
};

// `find_hits` for a dense line.
template <class Test>
std::ptrdiff_t find_dense(const ScanLine& line, HitList& list, unsigned position) {
  using T = typename Test::Bits;
  const Byte* const first = line.at.get();
  const Hit* const full = list.full;
  // Up to three elements and a block are tested before the first look at the room.
  static_assert(3 + 16 <= kHitSlack);
  ListSink sink{list.end, position};
  scan_blocks<4>(Test(line.dtype, sizeof(T)), first, line.at.after(line.length).get(), sink,
                 [&] { return sink.end >= full; });
  list.end = sink.end;
  return static_cast<std::ptrdiff_t>(sink.position - position);
}

struct CountSink {
  std::ptrdiff_t hits;

  void take(unsigned /*i*/) { ++hits; }
  void skip(unsigned /*count*/) {}
};

// The hits of a dense line, which leaves a `length` of 0.
template <class Test>
std::ptrdiff_t count_dense(std::uintptr_t address, std::ptrdiff_t& length, Dtype dtype) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Test::Bits);
  const Byte* const at = pointer_to(address);
  CountSink sink{0};
  scan_blocks<4>(Test(dtype, kWidth), at, at + std::exchange(length, 0) * kWidth, sink);
  return sink.hits;
}
