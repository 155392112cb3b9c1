// Searches many lines at once, one in each lane.

// Stores the lanes as positions.
template <class T>
PLUCK_ALWAYS_INLINE void store_positions(std::ptrdiff_t* out, Vec<T> turns) {
  if constexpr (sizeof(T) == sizeof(std::ptrdiff_t)) {
    vstore(out, turns);
  } else {
    std::make_unsigned_t<T> lanes[kLanes<T>];
    vstore(lanes, vcast<std::make_unsigned_t<T>>(turns));
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t lane = 0; lane < kLanes<T>; lane += 4) {
#if defined(PLUCK_USES_HELIUM)
      if constexpr (sizeof(T) == 1) {
        vstore(out + lane, from_native<std::uint32_t>(vldrbq_u32(lanes + lane)));
      }
      if constexpr (sizeof(T) == 2) {
        vstore(out + lane, from_native<std::uint32_t>(vldrhq_u32(lanes + lane)));
      }
#elif PLUCK_NOW_AVX2 && defined(__x86_64__)
      __m128i four = _mm_setzero_si128();
      __builtin_memcpy(&four, lanes + lane, 4 * sizeof(T));
      vstore(out + lane, from_native<std::int64_t>(sizeof(T) == 1   ? _mm256_cvtepu8_epi64(four)
                                                   : sizeof(T) == 2 ? _mm256_cvtepu16_epi64(four)
                                                                    : _mm256_cvtepu32_epi64(four)));
#else
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t i = lane; i < lane + 4; ++i) {
        store(out + i, static_cast<std::ptrdiff_t>(lanes[i]));
      }
#endif
    }
  }
}

// Where the lanes of a vector of lines come from. These lines are adjacent.
template <class T>
struct AdjacentLines {
  PLUCK_ALWAYS_INLINE explicit AdjacentLines(std::ptrdiff_t /*line_step*/) {}
  PLUCK_ALWAYS_INLINE Vec<T> operator()(const Byte* from) const { return vload<T>(from); }
};

#if defined(PLUCK_USES_HELIUM)
// These are any distance apart that a gather's offsets can hold.
template <class T>
struct GatheredLines {
  using Unsigned = std::make_unsigned_t<T>;
  static constexpr std::size_t kWidestStep =
      kAllBits<Unsigned> / (kLanes<T> - 1) / (sizeof(T) == 4 ? 2 : 1);
  Vec<Unsigned> offsets;

  PLUCK_ALWAYS_INLINE explicit GatheredLines(std::ptrdiff_t line_step)
      : offsets(iota<Unsigned>() * splat(static_cast<Unsigned>(line_step))) {}
  PLUCK_ALWAYS_INLINE Vec<T> operator()(const Byte* from) const {
    const T* const base = reinterpret_cast<const T*>(from);
    if constexpr (sizeof(T) == 1) {
      return from_native<T>(vldrbq_gather_offset_s8(base, native(offsets)));
    }
    if constexpr (sizeof(T) == 2) {
      return from_native<T>(vldrhq_gather_offset_s16(base, native(offsets)));
    }
    if constexpr (sizeof(T) == 4) {
      return from_native<T>(vldrwq_gather_offset_s32(base, native(offsets)));
    }
  }
};
#endif

// The leaders of `kVectors` vectors of lines, and the turn in which each took the lead.
template <class Keys, class Source, int kVectors>
struct LaneLeaders {
  using T = typename Keys::Lane;
  // A lane counts this many turns.
  static constexpr auto kMostTurns = static_cast<std::ptrdiff_t>(
      lesser<std::uint64_t>(kAllBits<std::make_unsigned_t<T>>, PTRDIFF_MAX));

  Vec<T> best[kVectors];
  Vec<T> turns[kVectors];

  PLUCK_ALWAYS_INLINE LaneLeaders(const Keys& keys, const Source& source, const Byte* from) {
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) best[v] = keys(source(from + v * kVectorBytes));
  }

  // Offers the `count` elements after `from` as turns 1 and up. A lane that keeps its leader gets
  // 0.
  PLUCK_ALWAYS_INLINE void advance(const Keys& keys, const Source& source, const Byte* from,
                                   std::ptrdiff_t step, std::ptrdiff_t count) {
    Vec<T> turn = splat<T>(0);
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) turns[v] = turn;
    T one = 1;
    if constexpr (PLUCK_MICROCONTROLLER) keep_in_register(one);
    for (; count != 0; --count) {
      from += step;
      turn = plus(turn, one);
      PLUCK_UNROLL(4)
      for (int v = 0; v < kVectors; ++v) {
        const Vec<T> key = keys(source(from + v * kVectorBytes));
        turns[v] = select_if_greater(key, best[v], turn, turns[v]);
        best[v] = vmax(best[v], key);
      }
      // Hardware follows fewer streams than an axis may have.
      if constexpr (kVectors > 1) {
        __builtin_prefetch(advanced(from, 2 * kVectors * kVectorBytes));
        if constexpr (kVectors * kVectorBytes > 64) {
          __builtin_prefetch(advanced(from, 2 * kVectors * kVectorBytes + 64));
        }
      }
    }
  }
};

// Takes at least `kVectors` vectors of lines. The final group overlaps the one before it. The last
// of tied elements is the first on a backward walk.
template <class Keys, class Source, int kVectors>
PLUCK_NOINLINE void search_columns(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  using Leaders = LaneLeaders<Keys, Source, kVectors>;
  constexpr std::ptrdiff_t kGroup = kVectors * kLanes<T>;
  const Keys keys(lines.rule);
  const std::ptrdiff_t line_step = lines.line_step;
  const Source source(line_step);
  const std::ptrdiff_t final = lines.length - 1;
  const std::ptrdiff_t step = lines.rule.last ? -lines.step : lines.step;
  const Byte* const first = lines.data + (lines.rule.last ? final * lines.step : 0);
  std::ptrdiff_t* const positions = lines.positions;
  const std::ptrdiff_t final_group = lines.count - kGroup;
  const std::ptrdiff_t first_turns = lesser(final, Leaders::kMostTurns);
  for (std::ptrdiff_t line = 0;; line = lesser(line + kGroup, final_group)) {
    const Byte* const from = first + line * line_step;
    Leaders leaders(keys, source, from);
    leaders.advance(keys, source, from, step, first_turns);
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) {
      store_positions(positions + line + v * kLanes<T>, leaders.turns[v]);
    }
    if constexpr (sizeof(T) < sizeof(std::ptrdiff_t)) {
      for (std::ptrdiff_t done = first_turns; PLUCK_UNLIKELY(done < final);) {
        const std::ptrdiff_t count = lesser(final - done, Leaders::kMostTurns);
        leaders.advance(keys, source, from + done * step, step, count);
        std::make_unsigned_t<T> turns[kGroup];
        PLUCK_UNROLL(4)
        for (int v = 0; v < kVectors; ++v) {
          vstore(turns + v * kLanes<T>, vcast<std::make_unsigned_t<T>>(leaders.turns[v]));
        }
        for (std::ptrdiff_t lane = 0; lane < kGroup; ++lane) {
          if (turns[lane] != 0) {
            store(positions + line + lane, done + static_cast<std::ptrdiff_t>(turns[lane]));
          }
        }
        done += count;
      }
    }
    if (line == final_group) break;
  }
  if (lines.rule.last) mirror_positions(lines);
}

#if !defined(PLUCK_USES_HELIUM)
// Packed rows of a few elements; returns how many it did. Every element starts a window of a row's
// length, a vector of windows is searched at once, and those that are rows are kept.
template <class Keys>
PLUCK_NOINLINE std::ptrdiff_t search_tiny_rows(const ExtremeLines& given) {
  using T = typename Keys::Lane;
  using Source = AdjacentLines<T>;
  const ExtremeLines lines = given;
  const Keys keys(lines.rule);
  const Source source(lines.step);
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  const std::ptrdiff_t rows_each = (kLanes<T> + final) / lines.length;
  std::ptrdiff_t line = 0;
  for (; (lines.count - line) * lines.length >= kLanes<T> + final; line += rows_each) {
    const Byte* const from = lines.data + line * lines.line_step + (last ? final * lines.step : 0);
    LaneLeaders<Keys, Source, 1> leaders(keys, source, from);
    leaders.advance(keys, source, from, last ? -lines.step : lines.step, final);
    T turns[kLanes<T>];
    vstore(turns, last ? splat(static_cast<T>(final)) - leaders.turns[0] : leaders.turns[0]);
    for (std::ptrdiff_t row = 0; row < rows_each; ++row) {
      store(lines.positions + line + row, static_cast<std::ptrdiff_t>(turns[row * lines.length]));
    }
  }
  return line;
}
#endif
