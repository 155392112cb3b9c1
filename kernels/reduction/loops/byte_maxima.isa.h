// The loops of byte_maxima.h, over groups of lanes that are vectors or DSP words. A line is a row
// if its elements are adjacent, and a column if the lines are.

#if PLUCK_HAS_VECTORS

template <class T>
struct Group {
  using Type = Vec<T>;
  static PLUCK_ALWAYS_INLINE Type read(const Byte* from) { return vload<T>(from); }
  static PLUCK_ALWAYS_INLINE void raise(Type& best, Type v) { best = vmax(best, v); }
  static PLUCK_ALWAYS_INLINE void write(Byte* to, Type v) { vstore(to, v); }
};

#else

template <class T>
struct Group {
  using Type = Word;
  static PLUCK_ALWAYS_INLINE Type read(const Byte* from) { return load<Word>(from); }
  // `word_max` gives its result in another register, which would cost a move.
  static PLUCK_ALWAYS_INLINE void raise(Type& best, Type v) {
    Word unused = 0;
    if constexpr (std::is_signed_v<T>) {
      __asm__("ssub8 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(best), "=&r"(unused) : "r"(v) : "cc");
    } else {
      __asm__("usub8 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(best), "=&r"(unused) : "r"(v) : "cc");
    }
  }
  static PLUCK_ALWAYS_INLINE void write(Byte* to, Type v) { store(to, v); }
};

#endif

inline constexpr std::ptrdiff_t kGroupBytes = sizeof(Group<Byte>::Type);

// Folds over the groups keep each in a register, which a loop does not.
template <class T, int... kGroups>
PLUCK_NOINLINE void strip_maxima(const Byte* at, std::ptrdiff_t length, std::ptrdiff_t step,
                                 Byte* maxima, std::integer_sequence<int, kGroups...> /*groups*/) {
  using G = Group<T>;
  typename G::Type best[] = {G::read(at + kGroups * kGroupBytes)...};
  while (--length != 0) {
    at += step;
    keep_in_register(at);
    (G::raise(best[kGroups], G::read(at + kGroups * kGroupBytes)), ...);
  }
  (G::write(maxima + kGroups * kGroupBytes, best[kGroups]), ...);
}

// Does the columns that fill whole groups, and returns their number.
template <class T>
std::ptrdiff_t column_maxima(const Byte* first, std::ptrdiff_t count, std::ptrdiff_t length,
                             std::ptrdiff_t step, Byte* maxima) {
  constexpr int kWide = kGroupBytes == 4 ? 8 : (kWideRegisters ? 4 : 6);
  std::ptrdiff_t done = 0;
  for (; !kPreferSize && count - done >= kWide * kGroupBytes; done += kWide * kGroupBytes) {
    strip_maxima<T>(first + done, length, step, maxima + done,
                    std::make_integer_sequence<int, kWide>());
  }
  for (; count - done >= kGroupBytes; done += kGroupBytes) {
    strip_maxima<T>(first + done, length, step, maxima + done,
                    std::make_integer_sequence<int, 1>());
  }
  return done;
}

#if PLUCK_HAS_VECTORS

template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t columns(const ExtremeLines& lines, Byte* maxima) {
  return column_maxima<T>(lines.data, lines.count, lines.length, lines.step, maxima);
}

// The row is at least a group long.
template <class T>
PLUCK_ALWAYS_INLINE T row_maximum(const Byte* at, std::ptrdiff_t length) {
  const Byte* const last = at + length - kVectorBytes;
  Vec<T> best = vload<T>(last);
  for (; at < last; at += kVectorBytes) best = vmax(best, vload<T>(at));
  return reduce_max(best);
}

#else

// With an odd step, as YOLO has for most small images, each fourth element of a column has the same
// alignment. So the four phases go one by one, each with its own aligned words.
template <class T>
PLUCK_NOINLINE void unaligned_columns(const ExtremeLines& lines, Byte* maxima) {
  alignas(Word) Byte part[kMaximaTile];
  const std::ptrdiff_t count = lines.count;
  __builtin_memset(maxima, std::numeric_limits<T>::min(), static_cast<std::size_t>(count));
  for (std::ptrdiff_t phase = 0; phase < lesser(kWordBytes, lines.length); ++phase) {
    const Byte* const first = lines.data + phase * lines.step;
    const std::ptrdiff_t length = (lines.length - phase - 1) / kWordBytes + 1;
    const std::ptrdiff_t step = length > 1 ? kWordBytes * lines.step : 0;
    const std::ptrdiff_t head = lesser(bytes_to_word(first), count);
    const std::ptrdiff_t done = column_maxima<T>(first + head, count - head, length, step, part);
    for (std::ptrdiff_t i = 0; i < done; ++i) {
      store(maxima + head + i, greater(load<T>(maxima + head + i), load<T>(part + i)));
    }
    for (std::ptrdiff_t edge = 0; edge < count - done; ++edge) {
      const std::ptrdiff_t column = edge < head ? edge : edge + done;
      T best = load<T>(maxima + column);
      for (std::ptrdiff_t i = 0; i < length; ++i) {
        best = greater(best, load<T>(first + column + i * step));
      }
      store(maxima + column, best);
    }
  }
}

template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t columns(const ExtremeLines& lines, Byte* maxima) {
  if (bytes_to_word(lines.data) == 0 && lines.step % kWordBytes == 0) {
    return column_maxima<T>(lines.data, lines.count, lines.length, lines.step, maxima);
  }
  if constexpr (kPreferSize) return 0;
  unaligned_columns<T>(lines, maxima);
  return lines.count;
}

template <class T>
PLUCK_ALWAYS_INLINE T row_maximum(const Byte* at, std::ptrdiff_t length) {
  using G = Group<T>;
  const Byte* const end = at + length;
  Word best = repeat<Byte>(*at);
  for (; bytes_to_word(at) != 0; ++at) G::raise(best, repeat<Byte>(*at));
  for (const Byte* const stop = at + ((end - at) & -16); at != stop; at += 16) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 16; i += 4) G::raise(best, G::read(at + i));
  }
  for (; end - at >= kWordBytes; at += kWordBytes) G::raise(best, G::read(at));
  for (; at != end; ++at) G::raise(best, repeat<Byte>(*at));
  G::raise(best, best >> 16);
  G::raise(best, best >> 8);
  return static_cast<T>(best);
}

#endif

template <class T>
PLUCK_NOINLINE std::ptrdiff_t rows(const ExtremeLines& lines, Byte* maxima) {
  const ExtremeLines at = lines;
  for (std::ptrdiff_t i = 0; i < at.count; ++i) {
    store(maxima + i, row_maximum<T>(at.data + i * at.line_step, at.length));
  }
  return at.count;
}

template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t maxima_of(const ExtremeLines& lines, Byte* maxima) {
  if (lines.line_step == 1) return columns<T>(lines, maxima);
  return !kPreferSize && lines.step == 1 && lines.length >= kGroupBytes ? rows<T>(lines, maxima)
                                                                        : 0;
}

std::ptrdiff_t byte_maxima(const ExtremeLines& lines, Byte* maxima) {
  return lines.rule.dtype == Dtype::i8 ? maxima_of<std::int8_t>(lines, maxima)
                                       : maxima_of<std::uint8_t>(lines, maxima);
}
