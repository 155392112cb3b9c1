// The vector loops of index_range.h.

// The greatest, lane by lane, of `vectors` > 0 vectors less `low`.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> lane_maxima(const Byte* from, std::size_t vectors, Vec<T> low) {
  Vec<T> most = splat<T>(0);
  for (std::size_t turns = vectors / 4; turns != 0; --turns, from += 4 * kVectorBytes) {
    const auto at = [&](int i)
                        PLUCK_INLINE_LAMBDA { return vload<T>(from + i * kVectorBytes) - low; };
    most = vmax(most, vmax(vmax(at(0), at(1)), vmax(at(2), at(3))));
  }
  PLUCK_NO_UNROLL
  for (const Byte* end = from + vectors % 4 * kVectorBytes; from != end; from += kVectorBytes) {
    most = vmax(most, vload<T>(from) - low);
  }
  return most;
}

// `count` is a positive multiple of the lanes.
inline bool groups_below(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds) {
  using Word = std::uint32_t;
  Word most[kLanes<Word>];
  vstore(most, lane_maxima(words, static_cast<std::size_t>(count) / kLanes<Word>, splat<Word>(0)));
  PLUCK_UNROLL(8)
  for (int i = 0; i < kLanes<Word>; ++i) {
    if (most[i] >= bounds.bound[i % 4]) return false;
  }
  return true;
}

// The indices are contiguous, and fill a vector.
template <class Bits>
bool lanes_within(const Byte* indices, std::ptrdiff_t count, Bits low, Bits extent) {
  const Vec<Bits> last =
      vload<Bits>(indices + count * std::ptrdiff_t{sizeof(Bits)} - kVectorBytes) - splat(low);
  const Vec<Bits> most =
      lane_maxima(indices, static_cast<std::size_t>(count) / kLanes<Bits>, splat(low));
  return !any(vgreater(vmax(most, last), splat(extent)));
}

inline std::ptrdiff_t vector_bytes() { return kVectorBytes; }
