// The loops of byte_maxima.h, over groups of lanes: vectors, or the words of byte_maxima_dsp.h.

#if PLUCK_HAS_VECTORS
template <class T>
struct Group {
  using Type = Vec<T>;
  static constexpr bool kNeedsAlignment = false;
  static constexpr int kStrip = tuning::kMaximaStripVectors;

  static Type read(const Byte* from) { return vload<T>(from); }
  static void write(Byte* to, Type v) { vstore(to, v); }
  static void raise(Type& best, Type v) { best = vmax(best, v); }

  // The row is at least a vector long.
  static T row_maximum(const Byte* at, std::ptrdiff_t length) {
    const Byte* const last = at + length - kVectorBytes;
    Type best = read(last);
    for (; at < last; at += kVectorBytes) raise(best, read(at));
    return reduce_max(best);
  }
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
  constexpr int kStrip = Group<T>::kStrip;
  std::ptrdiff_t done = 0;
  for (; count - done >= kStrip * kGroupBytes; done += kStrip * kGroupBytes) {
    strip_maxima<T>(first + done, length, step, maxima + done,
                    std::make_integer_sequence<int, kStrip>());
  }
  for (; count - done >= kGroupBytes; done += kGroupBytes) {
    strip_maxima<T>(first + done, length, step, maxima + done,
                    std::make_integer_sequence<int, 1>());
  }
  return done;
}

template <class T>
std::ptrdiff_t maxima_of(const ExtremeLines& lines, Byte* maxima) {
  if (lines.line_step == 1) {
    if (Group<T>::kNeedsAlignment &&
        (bytes_to_word(lines.data) != 0 || lines.step % kWordBytes != 0)) {
      return 0;
    }
    return column_maxima<T>(lines.data, lines.count, lines.length, lines.step, maxima);
  }
  if (lines.step != 1 || lines.length < kGroupBytes) return 0;
  const ExtremeLines rows = lines;
  for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
    store(maxima + i, Group<T>::row_maximum(rows.data + i * rows.line_step, rows.length));
  }
  return lines.count;
}

std::ptrdiff_t byte_maxima(const ExtremeLines& lines, Byte* maxima) {
  PLUCK_ASSERT(dtype_size(lines.rule.dtype) == 1 && lines.count <= kMaximaTile);
  PLUCK_ASSERT(bytes_to_word(maxima) == 0);
  return lines.rule.dtype == Dtype::i8 ? maxima_of<std::int8_t>(lines, maxima)
                                       : maxima_of<std::uint8_t>(lines, maxima);
}
