// SPDX-License-Identifier: Apache-2.0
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

// Does the rows that make groups of four, and returns their number. Rows are often only a few
// vectors long, so four share the steps of one loop.
template <class T>
PLUCK_NOINLINE std::ptrdiff_t maxima_by_fours(const ExtremeLines& rows, Byte* maxima) {
  const std::ptrdiff_t count = rows.count & -4, step = rows.line_step,
                       last = rows.length - kVectorBytes;
  const auto raise = [](Vec<T>& most, const Byte*& at) PLUCK_INLINE_LAMBDA {
    most = vmax(most, vload<T>(at));
    at += kVectorBytes;
    keep_in_register(at);
  };
  const Byte* first = rows.data;
  for (Byte* const stop = maxima + count; maxima != stop;
       maxima += 4, first = advanced(first, 4 * step)) {
    const Byte *a = first, *b = a + step, *c = b + step, *d = c + step;
    Vec<T> best[] = {vload<T>(a + last), vload<T>(b + last), vload<T>(c + last),
                     vload<T>(d + last)};
    for (const Byte* const end = a + last; a < end;) {
      raise(best[0], a);
      raise(best[1], b);
      raise(best[2], c);
      raise(best[3], d);
    }
    store(maxima, reduce_max(best[0]));
    store(maxima + 1, reduce_max(best[1]));
    store(maxima + 2, reduce_max(best[2]));
    store(maxima + 3, reduce_max(best[3]));
  }
  return count;
}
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
#if defined(PLUCK_USES_HELIUM)
  if (lines.step == 1 && lines.length < kGroupBytes) return short_row_maxima<T>(lines, maxima);
#endif
  if (lines.step != 1 || lines.length < kGroupBytes) return 0;
  const ExtremeLines rows = lines;
  std::ptrdiff_t i = 0;
#if PLUCK_HAS_VECTORS
  i = maxima_by_fours<T>(lines, maxima);
#endif
  for (; i < rows.count; ++i) {
    store(maxima + i, Group<T>::row_maximum(rows.data + i * rows.line_step, rows.length));
  }
  return lines.count;
}

std::ptrdiff_t find_maxima(const ExtremeLines& lines, Byte* maxima) {
  PLUCK_ASSERT(dtype_size(lines.rule.dtype) == 1 && lines.count <= kMaximaTile);
  PLUCK_ASSERT(bytes_to_word(maxima) == 0);
  const bool is_signed = !is_built(Dtype::u8) || is_built_among<PLUCK_BUILD_I8>(lines.rule.dtype);
  return is_signed ? maxima_of<std::int8_t>(lines, maxima) : maxima_of<std::uint8_t>(lines, maxima);
}
