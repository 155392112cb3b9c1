// The loops of column_maxima.h, over groups of lanes that are vectors or DSP words.

#if PLUCK_HAS_VECTORS

template <class T>
struct Group {
  using Type = Vec<T>;
  static PLUCK_ALWAYS_INLINE Type read(const Byte* from) { return vload<T>(from); }
  static PLUCK_ALWAYS_INLINE Type max(Type a, Type b) { return vmax(a, b); }
  static PLUCK_ALWAYS_INLINE void write(Byte* to, Type v) { vstore(to, v); }
  static constexpr bool suits(const ByteTable& /*table*/) { return true; }
};

#else

template <class T>
struct Group {
  using Type = Word;
  static PLUCK_ALWAYS_INLINE Type read(const Byte* from) { return load<Word>(from); }
  static PLUCK_ALWAYS_INLINE Type max(Type a, Type b) { return word_max<T>(a, b); }
  static PLUCK_ALWAYS_INLINE void write(Byte* to, Type v) { store(to, v); }
  static bool suits(const ByteTable& table) {
    return bytes_to_word(table.first) == 0 && table.row_step % kWordBytes == 0;
  }
};

#endif

template <class T, int kGroups>
PLUCK_NOINLINE void strip_maxima(const Byte* at, std::ptrdiff_t rows, std::ptrdiff_t row_step,
                                 Byte* maxima) {
  using G = Group<T>;
  constexpr std::ptrdiff_t kBytes = sizeof(typename G::Type);
  typename G::Type best[kGroups];
  PLUCK_UNROLL(8)
  for (int i = 0; i < kGroups; ++i) best[i] = G::read(at + i * kBytes);
  while (--rows != 0) {
    at += row_step;
    keep_in_register(at);
    PLUCK_UNROLL(8)
    for (int i = 0; i < kGroups; ++i) best[i] = G::max(best[i], G::read(at + i * kBytes));
  }
  PLUCK_UNROLL(8)
  for (int i = 0; i < kGroups; ++i) G::write(maxima + i * kBytes, best[i]);
}

template <class T>
std::ptrdiff_t table_maxima(const ByteTable& table, Byte* maxima) {
  constexpr std::ptrdiff_t kBytes = sizeof(typename Group<T>::Type);
  constexpr int kWide = kBytes == 4 ? 8 : 4;
  if (!Group<T>::suits(table)) return 0;
  std::ptrdiff_t done = 0;
  for (; !kPreferSize && table.columns - done >= kWide * kBytes; done += kWide * kBytes) {
    strip_maxima<T, kWide>(table.first + done, table.rows, table.row_step, maxima + done);
  }
  for (; table.columns - done >= kBytes; done += kBytes) {
    strip_maxima<T, 1>(table.first + done, table.rows, table.row_step, maxima + done);
  }
  return done;
}

std::ptrdiff_t column_maxima(const ByteTable& table, Byte* maxima) {
  return table.is_signed ? table_maxima<std::int8_t>(table, maxima)
                         : table_maxima<std::uint8_t>(table, maxima);
}
