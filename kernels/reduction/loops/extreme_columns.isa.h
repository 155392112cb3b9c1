// Searches many lines at once, one in each lane.

template <class T>
void store_positions(std::ptrdiff_t* out, Vec<T> turns) {
  if constexpr (sizeof(T) == sizeof(std::ptrdiff_t)) {
    vstore(out, turns);
  } else {
    std::make_unsigned_t<T> lanes[kLanes<T>];
    vstore(lanes, vcast<std::make_unsigned_t<T>>(turns));
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLanes<T>; lane += 4) Lanes::widen_four(out + lane, lanes + lane);
  }
}

// Turns each position into its distance from the end of the line.
inline void mirror_positions(const ExtremeLines& lines) {
  const std::ptrdiff_t final = lines.length - 1;
  std::ptrdiff_t* const end = lines.positions + lines.count;
  for (std::ptrdiff_t* position = lines.positions; position != end; ++position) {
    store(position, final - load<std::ptrdiff_t>(position));
  }
}

// Loads an element of each of a vector of lines.
template <class T>
struct AdjacentLines {
  explicit AdjacentLines([[maybe_unused]] std::ptrdiff_t line_step) {
    PLUCK_ASSERT(line_step == sizeof(T));
  }
  Vec<T> operator()(const Byte* from) const { return vload<T>(from); }
};

// The leaders of `kVectors` vectors of lines, and the turn in which each took the lead.
template <class Keys, class Loader, int kVectors>
struct LaneLeaders {
  using T = typename Keys::Lane;
  // A lane counts this many turns.
  static constexpr auto kMostTurns = static_cast<std::ptrdiff_t>(
      lesser<std::uint64_t>(kAllBits<std::make_unsigned_t<T>>, PTRDIFF_MAX));

  Vec<T> best[kVectors];
  Vec<T> turns[kVectors];

  LaneLeaders(const Keys& keys, const Loader& loader, const Byte* from) {
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) best[v] = keys(loader(from + v * kVectorBytes));
  }

  // Offers the `count` elements after `from` as turns 1 and up. A leader that stays gets turn 0.
  PLUCK_ALWAYS_INLINE void advance(const Keys& keys, const Loader& loader, const Byte* from,
                                   std::ptrdiff_t step, std::ptrdiff_t count) {
    Vec<T> turn = splat<T>(0);
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) turns[v] = turn;
    T one = 1;
    if constexpr (!kSuperscalar) keep_in_register(one);
    for (; count != 0; --count) {
      from += step;
      turn = Lanes::plus(turn, one);
      PLUCK_UNROLL(4)
      for (int v = 0; v < kVectors; ++v) {
        const Vec<T> key = keys(loader(from + v * kVectorBytes));
        turns[v] = select_if_greater(key, best[v], turn, turns[v]);
        best[v] = vmax(best[v], key);
        // Hardware follows fewer streams than an axis may have.
        if (kVectors > 1 && v * kVectorBytes % 64 == 0) {
          __builtin_prefetch(advanced(from, (2 * kVectors + v) * kVectorBytes));
        }
      }
    }
  }
};

// The final group of lines overlaps the one before it. The last of tied elements is the first on a
// backward walk.
template <class Keys, class Loader, int kVectors>
void search_columns(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  using Leaders = LaneLeaders<Keys, Loader, kVectors>;
  constexpr std::ptrdiff_t kGroup = kVectors * kLanes<T>;
  PLUCK_ASSERT(lines.count >= kGroup);
  const Keys keys(lines.rule);
  const std::ptrdiff_t line_step = lines.line_step;
  const Loader loader(line_step);
  const std::ptrdiff_t final = lines.length - 1;
  const std::ptrdiff_t step = lines.rule.last ? -lines.step : lines.step;
  const Byte* const first = lines.data + (lines.rule.last ? final * lines.step : 0);
  std::ptrdiff_t* const positions = lines.positions;
  const std::ptrdiff_t final_group = lines.count - kGroup;
  const std::ptrdiff_t first_turns = lesser(final, Leaders::kMostTurns);
  gather_barrier();
  for (std::ptrdiff_t line = 0;; line = lesser(line + kGroup, final_group)) {
    const Byte* const from = first + line * line_step;
    Leaders leaders(keys, loader, from);
    leaders.advance(keys, loader, from, step, first_turns);
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) {
      store_positions(positions + line + v * kLanes<T>, leaders.turns[v]);
    }
    // Lines longer than a lane can count go on in rounds.
    if constexpr (sizeof(T) < sizeof(std::ptrdiff_t)) {
      for (std::ptrdiff_t done = first_turns; PLUCK_UNLIKELY(done < final);) {
        const std::ptrdiff_t count = lesser(final - done, Leaders::kMostTurns);
        leaders.advance(keys, loader, from + done * step, step, count);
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
  gather_barrier();
  if (lines.rule.last) mirror_positions(lines);
}

// Packed rows of a few elements. Every element starts a window of a row's length, a vector of
// windows is searched at once, and those that are rows are kept.
template <class ScalarKeys>
void search_tiny_rows(const ExtremeLines& given) {
  using Keys = LaneKeys<ScalarKeys>;
  using T = typename Keys::Lane;
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.length < kLanes<T> && lines.line_step == lines.length * lines.step);
  const Keys keys(lines.rule);
  const AdjacentLines<T> loader(lines.step);
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  const std::ptrdiff_t rows = (kLanes<T> + final) / lines.length;
  for (; lines.count * lines.length >= kLanes<T> + final; lines.skip(rows)) {
    const Byte* const from = lines.data + (last ? final * lines.step : 0);
    LaneLeaders<Keys, AdjacentLines<T>, 1> leaders(keys, loader, from);
    leaders.advance(keys, loader, from, last ? -lines.step : lines.step, final);
    T turns[kLanes<T>];
    vstore(turns, last ? splat(static_cast<T>(final)) - leaders.turns[0] : leaders.turns[0]);
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      store(lines.positions + row, static_cast<std::ptrdiff_t>(turns[row * lines.length]));
    }
  }
  if (lines.count != 0) search_by_keys<ScalarKeys>(ExtremeLines(lines));
}
