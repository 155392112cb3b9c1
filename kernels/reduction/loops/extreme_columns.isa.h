// SPDX-License-Identifier: Apache-2.0
// Searches many lines at once, one in each lane. The first of tied elements wins, a lane can count
// the elements, and the results are adjacent: `search_through_tile` brings other calls to that
// form.

// Whether `store_turns` takes this width.
template <class T>
constexpr bool stores_turns(std::ptrdiff_t width) {
  return width == kPositionBytes || (sizeof(T) <= 4 && (width == 4 || width == 1));
}

template <class T>
PLUCK_ALWAYS_INLINE void store_turns(Byte* out, std::ptrdiff_t width, Vec<T> turns) {
  using Unsigned = std::make_unsigned_t<T>;
  if (sizeof(T) == 8 || (sizeof(T) != 2 && width == sizeof(T))) return vstore(out, turns);
  if constexpr (sizeof(T) == 2 || sizeof(T) == 4) {
    if ((sizeof(T) == 4 && !kWideRegisters) || width == 1) {
      return vstore_narrowed<std::uint8_t>(out, turns);
    }
  }
  Unsigned lanes[kLanes<T>];
  vstore(lanes, vcast<Unsigned>(turns));
  if constexpr (sizeof(T) < 4) {
    if (!kWideRegisters || width == 4) {
      PLUCK_UNROLL(4)
      for (int lane = 0; lane < kLanes<T>; lane += kLanes<std::uint32_t>) {
        vstore(out + 4 * lane, vload_widened<std::uint32_t, Unsigned>(lanes + lane));
      }
      return;
    }
  }
  if constexpr (kWideRegisters && sizeof(T) < 8) {
    PLUCK_UNROLL(8)
    for (int lane = 0; lane < kLanes<T>; lane += 4) {
      Lanes::widen_four(reinterpret_cast<std::ptrdiff_t*>(out) + lane, lanes + lane);
    }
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

// The leaders of a vector of lines. Each has a tag: its bits for `kWinners`, else its turn.
template <class Keys, bool kWinners, class T = typename Keys::Lane>
struct LaneLeaders {
  void start(const Keys& keys, Vec<T> bits) {
    best = keys(bits);
    tags = kWinners ? bits : splat<T>(0);
  }
  void offer(const Keys& keys, Vec<T> bits, Vec<T> turn) {
    keep_leaders(keys, best, tags, keys(bits), kWinners ? bits : turn);
  }
  PLUCK_ALWAYS_INLINE void store_results(const Keys& keys, Byte* out, std::ptrdiff_t width) const {
    if constexpr (kWinners) {
      vstore(out, kAreInvertible<Keys> ? keys(best) : tags);
    } else {
      store_turns(out, width, tags);
    }
  }

  Vec<T> best;
  Vec<T> tags;
};

// Steps through groups of `kGroup` lines. The final group overlaps the one before it.
template <std::ptrdiff_t kGroup>
struct LineGroups {
  explicit LineGroups(const ExtremeLines& lines)
      : data(lines.data),
        out(lines.result(0)),
        line_step(lines.line_step),
        width(lines.result_step),
        left(lines.count - kGroup) {
    PLUCK_ASSERT(left >= 0 && lines.dense_width() != 0 && !lines.rule.last);
  }
  bool next() {
    if (PLUCK_LIKELY(left >= kGroup)) return skip(kGroup);
    return left != 0 && skip(left);
  }
  bool skip(std::ptrdiff_t lines) {
    data += lines * line_step;
    out += lines * width;
    left -= lines;
    return true;
  }

  const Byte* data;
  Byte* out;
  std::ptrdiff_t line_step, width, left;
};

template <class Keys, class Loader, int kVectors, bool kWinners>
void search_columns(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  const Keys keys(lines.rule);
  const Loader loader(lines.line_step);
  const std::ptrdiff_t step = lines.step;
  const std::ptrdiff_t final = lines.length - 1;
  PLUCK_ASSERT(final > 0);
  T one = 1;
  if constexpr (!kSuperscalar) keep_in_register(one);
  LineGroups<kVectors * kLanes<T>> group(lines);
  gather_barrier();
  do {
    const Byte* from = group.data;
    LaneLeaders<Keys, kWinners> leaders[kVectors];
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) leaders[v].start(keys, loader(from + v * kVectorBytes));
    Vec<T> turn = splat<T>(0);
    std::ptrdiff_t left = final;
    do {
      from += step;
      turn = Lanes::plus(turn, one);
      PLUCK_UNROLL(4)
      for (int v = 0; v < kVectors; ++v) {
        leaders[v].offer(keys, loader(from + v * kVectorBytes), turn);
        // Hardware follows fewer streams than an axis may have.
        if (kVectors > 1 && v * kVectorBytes % 64 == 0) {
          __builtin_prefetch(advanced(from, (2 * kVectors + v) * kVectorBytes));
        }
      }
    } while (--left != 0);
    PLUCK_UNROLL(4)
    for (int v = 0; v < kVectors; ++v) {
      leaders[v].store_results(keys, group.out + v * kLanes<T> * group.width, group.width);
    }
  } while (group.next());
  gather_barrier();
}

// Packed rows of `kLength` elements, by loads that part the channels.
template <class Keys, std::size_t kLength, bool kWinners>
void search_channels(const ExtremeLines& lines) {
  using T = typename Keys::Lane;
  PLUCK_ASSERT(lines.step == sizeof(T) && lines.line_step == kLength * sizeof(T));
  const Keys keys(lines.rule);
  LineGroups<kLanes<T>> group(lines);
  do {
    const auto channels = vload_interleaved<T, kLength>(group.data);
    LaneLeaders<Keys, kWinners> leaders;
    leaders.start(keys, channels.of[0]);
    PLUCK_UNROLL(4)
    for (std::size_t turn = 1; turn < kLength; ++turn) {
      leaders.offer(keys, channels.of[turn], splat(static_cast<T>(turn)));
    }
    leaders.store_results(keys, group.out, group.width);
  } while (group.next());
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
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  const std::ptrdiff_t step = last ? -lines.step : lines.step;
  const std::ptrdiff_t rows = (kLanes<T> + final) / lines.length;
  while (lines.count * lines.length >= kLanes<T> + final) {
    const Byte* from = lines.data + (last ? final * lines.step : 0);
    LaneLeaders<Keys, false> leaders;
    leaders.start(keys, vload<T>(from));
    Vec<T> turn = splat<T>(0);
    for (std::ptrdiff_t left = final; left != 0; --left) {
      turn = turn + T{1};
      leaders.offer(keys, vload<T>(from += step), turn);
    }
    T turns[kLanes<T>];
    vstore(turns, last ? turn - leaders.tags : leaders.tags);
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      lines.answer<T>(static_cast<std::ptrdiff_t>(turns[row * lines.length]));
    }
  }
  if (lines.count != 0) search_by_keys<ScalarKeys>(ExtremeLines(lines));
}
