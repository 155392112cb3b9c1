// Transposes by perfect shuffles, for NEON, SSE2 and AVX2.
//
// Zipping the two halves of M elements moves the one at p to 2p mod (M - 1). So m such rounds turn
// 2^m rows of any length into as many columns, and m rounds of unzipping turn them back. AVX2
// shuffles each 16-byte part of a register on its own, and so does two transposes at once.

using Bytes = Vec<std::uint8_t>;

inline constexpr std::ptrdiff_t kPartBytes = 16;
inline constexpr std::ptrdiff_t kParts = kVectorBytes / kPartBytes;

template <class T>
inline constexpr std::ptrdiff_t kPartLanes = kPartBytes / static_cast<std::ptrdiff_t>(sizeof(T));

// A vector whose parts lie `apart` bytes from each other.
PLUCK_ALWAYS_INLINE Bytes load_parts(const Byte* from, [[maybe_unused]] std::ptrdiff_t apart) {
#if PLUCK_NOW_AVX2
  const __m128i low = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  const __m128i high = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + apart));
  return from_native<std::uint8_t>(_mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1));
#else
  return vload<std::uint8_t>(from);
#endif
}

PLUCK_ALWAYS_INLINE void store_parts(Byte* to, [[maybe_unused]] std::ptrdiff_t apart, Bytes v) {
#if PLUCK_NOW_AVX2
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_castsi256_si128(native(v)));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to + apart), _mm256_extracti128_si256(native(v), 1));
#else
  vstore(to, v);
#endif
}

// `zip` gives a0 b0 a1 b1 ... in `first` and `second`, and `unzip` undoes it.
#if defined(PLUCK_USES_NEON)

#define PLUCK_SHUFFLE(name, intrinsic)                                           \
  template <class T>                                                             \
  PLUCK_ALWAYS_INLINE void name(Bytes a, Bytes b, Bytes& first, Bytes& second) { \
    const auto give = [&](auto pair) PLUCK_INLINE_LAMBDA {                       \
      first = from_native<std::uint8_t>(pair.val[0]);                            \
      second = from_native<std::uint8_t>(pair.val[1]);                           \
    };                                                                           \
    if constexpr (sizeof(T) == 1) {                                              \
      give(intrinsic##_u8(native<uint8x16_t>(a), native<uint8x16_t>(b)));        \
    } else if constexpr (sizeof(T) == 2) {                                       \
      give(intrinsic##_u16(native<uint16x8_t>(a), native<uint16x8_t>(b)));       \
    } else if constexpr (sizeof(T) == 4) {                                       \
      give(intrinsic##_u32(native<uint32x4_t>(a), native<uint32x4_t>(b)));       \
    } else {                                                                     \
      const auto x = native<uint8x16_t>(a);                                      \
      const auto y = native<uint8x16_t>(b);                                      \
      give(uint8x16x2_t{{vcombine_u8(vget_low_u8(x), vget_low_u8(y)),            \
                         vcombine_u8(vget_high_u8(x), vget_high_u8(y))}});       \
    }                                                                            \
  }
PLUCK_SHUFFLE(zip, vzipq)
PLUCK_SHUFFLE(unzip, vuzpq)
#undef PLUCK_SHUFFLE

#else

#if PLUCK_NOW_AVX2
#define PLUCK_X86(name, a, b) from_native<std::uint8_t>(_mm256_##name(native(a), native(b)))
#else
#define PLUCK_X86(name, a, b) from_native<std::uint8_t>(_mm_##name(native(a), native(b)))
#endif

template <class T>
PLUCK_ALWAYS_INLINE void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
  if constexpr (sizeof(T) == 1) {
    first = PLUCK_X86(unpacklo_epi8, a, b), second = PLUCK_X86(unpackhi_epi8, a, b);
  } else if constexpr (sizeof(T) == 2) {
    first = PLUCK_X86(unpacklo_epi16, a, b), second = PLUCK_X86(unpackhi_epi16, a, b);
  } else if constexpr (sizeof(T) == 4) {
    first = PLUCK_X86(unpacklo_epi32, a, b), second = PLUCK_X86(unpackhi_epi32, a, b);
  } else {
    first = PLUCK_X86(unpacklo_epi64, a, b), second = PLUCK_X86(unpackhi_epi64, a, b);
  }
}

template <class T>
PLUCK_ALWAYS_INLINE void unzip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
  if constexpr (sizeof(T) == 1) {
    const auto x = vcast<std::uint16_t>(a), y = vcast<std::uint16_t>(b);
    const auto low = splat<std::uint16_t>(0xFF);
    first = PLUCK_X86(packus_epi16, x & low, y & low);
    second = PLUCK_X86(packus_epi16, x >> 8, y >> 8);
  } else if constexpr (sizeof(T) == 2) {
    const auto x = vcast<std::int32_t>(a), y = vcast<std::int32_t>(b);
    first = PLUCK_X86(packs_epi32, x << 16 >> 16, y << 16 >> 16);
    second = PLUCK_X86(packs_epi32, x >> 16, y >> 16);
  } else {
    // Three zips of eight elements change nothing, nor do two of four.
    if constexpr (sizeof(T) == 4) zip<T>(a, b, a, b);
    zip<T>(a, b, first, second);
  }
}

#undef PLUCK_X86
#endif

// Zips (or unzips) `2 * half` vectors, until `kRows` rows have become columns (or the reverse).
template <class T, std::ptrdiff_t kRows, bool kUnzip>
PLUCK_ALWAYS_INLINE const Bytes* shuffle(Bytes* vectors, Bytes* spare, std::ptrdiff_t half) {
  if constexpr (kRows == 1) {
    return vectors;
  } else {
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 0; i < half; ++i) {
      if constexpr (kUnzip) {
        unzip<T>(vectors[2 * i], vectors[2 * i + 1], spare[i], spare[half + i]);
      } else {
        zip<T>(vectors[i], vectors[half + i], spare[2 * i], spare[2 * i + 1]);
      }
    }
    return shuffle<T, kRows / 2, kUnzip>(spare, vectors, half);
  }
}

// Transposes one square for each part. They lie side by side in `to` if kWideStores, else in
// `from`.
template <class T, bool kWideStores>
PLUCK_ALWAYS_INLINE void transpose_squares(Byte* to, const Byte* from, std::ptrdiff_t to_step,
                                           std::ptrdiff_t from_step) {
  constexpr std::ptrdiff_t kSide = kPartLanes<T>;
  constexpr std::ptrdiff_t kHalf = kSide / 2;
  // After the first round, each half of the columns depends on half of the vectors. Finishing one
  // before the other keeps them in registers.
  Bytes halves[2][kHalf];
  const Byte* low = from;
  const Byte* high = from + kHalf * from_step;
  const std::ptrdiff_t apart = kSide * from_step;
  PLUCK_UNROLL(8)
  for (std::ptrdiff_t i = 0; i < kHalf; ++i) {
    if (i > 0) low += from_step, high += from_step;
    keep_in_register(low);
    keep_in_register(high);
    zip<T>(kWideStores ? load_parts(low, apart) : vload<std::uint8_t>(low),
           kWideStores ? load_parts(high, apart) : vload<std::uint8_t>(high), halves[0][i],
           halves[1][i]);
  }
  PLUCK_UNROLL(2)
  for (std::ptrdiff_t half = 0; half < 2; ++half) {
    Bytes spare[kHalf];
    const Bytes* const columns = shuffle<T, kHalf, false>(halves[half], spare, kHalf / 2);
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 0; i < kHalf; ++i) {
      if (half + i > 0) to += to_step;
      keep_in_register(to);
      kWideStores ? vstore(to, columns[i]) : store_parts(to, kSide * to_step, columns[i]);
    }
  }
}

// For a block of at least one call of `transpose_squares`. The last in each direction moves back
// to fit. Bands along `outer` keep what is half used of both sides in the cache.
template <class T, bool kWideStores>
PLUCK_NOINLINE void transpose_tiles(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::ptrdiff_t kColumns = kWideStores ? kLanes<T> : kPartLanes<T>;
  constexpr std::ptrdiff_t kLines = kWideStores ? kPartLanes<T> : kLanes<T>;
  constexpr std::ptrdiff_t kBand = greater<std::ptrdiff_t>(64 / kWidth, 32);
  const CopyAxis inner = block.inner;
  const CopyAxis outer = block.outer;
  for (std::ptrdiff_t band = 0; band < inner.size; band += kBand) {
    const std::ptrdiff_t band_end = band + lesser(inner.size - band, kBand);
    for (std::ptrdiff_t next_line = 0; next_line < outer.size; next_line += kLines) {
      const std::ptrdiff_t line = lesser(next_line, outer.size - kLines);
      for (std::ptrdiff_t next = band; next < band_end; next += kColumns) {
        const std::ptrdiff_t column = lesser(next, inner.size - kColumns);
        transpose_squares<T, kWideStores>(to + line * outer.to_step + column * kWidth,
                                          from + column * inner.from_step + line * kWidth,
                                          outer.to_step, inner.from_step);
      }
    }
  }
}

template <class T>
PLUCK_ALWAYS_INLINE void transpose_directly(Byte* to, const Byte* from, const CopyBlock& block) {
  if (block.inner.size >= block.outer.size) return transpose_tiles<T, true>(to, from, block);
  transpose_tiles<T, kParts == 1>(to, from, block);
}

// Whether the rows of a square would share a few sets of the cache, and evict one another before
// their lines are used up.
constexpr bool rows_collide(const CopyAxis& across, std::ptrdiff_t step, const CopyAxis& along) {
  return step % 1024 == 0 && across.size > 8 && along.size >= 2 * kVectorBytes;
}

// For rows of at least one vector.
PLUCK_NOINLINE void copy_rows(Byte* to, const Byte* from, const CopyAxis& rows,
                              std::ptrdiff_t bytes) {
  const CopyAxis axis = rows;
  const std::ptrdiff_t last = bytes - kVectorBytes;
  for (std::ptrdiff_t row = 0; row < axis.size; ++row) {
    Byte* const out = to + row * axis.to_step;
    const Byte* const in = from + row * axis.from_step;
    for (std::ptrdiff_t i = 0; i < last; i += kVectorBytes) {
      vstore(out + i, vload<std::uint8_t>(in + i));
    }
    vstore(out + last, vload<std::uint8_t>(in + last));
  }
}

// Passes each side whose rows collide through a dense buffer, several cache lines of a row at once.
template <class T>
PLUCK_NOINLINE void transpose_staged(Byte* to, const Byte* from, const CopyBlock& block,
                                     bool stages_to, bool stages_from) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::ptrdiff_t kStageBytes = 8192;
  alignas(64) Byte to_stage[kStageBytes];
  alignas(64) Byte from_stage[kStageBytes];
  const CopyAxis inner = block.inner;
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t narrow =
      lesser<std::ptrdiff_t>(lesser(inner.size, outer.size), kWidth <= 2 ? 64 : 32);
  const std::ptrdiff_t wide = kStageBytes / kWidth / narrow & -32;
  const std::ptrdiff_t most_columns = inner.size >= outer.size ? wide : narrow;
  const std::ptrdiff_t most_lines = inner.size >= outer.size ? narrow : wide;
  for (std::ptrdiff_t next_column = 0; next_column < inner.size; next_column += most_columns) {
    // The last piece moves back, if it would be less than a vector.
    const std::ptrdiff_t column =
        lesser(next_column, greater<std::ptrdiff_t>(inner.size - kLanes<T>, 0));
    const std::ptrdiff_t columns = lesser(inner.size - column, most_columns);
    for (std::ptrdiff_t next_line = 0; next_line < outer.size; next_line += most_lines) {
      const std::ptrdiff_t line =
          lesser(next_line, greater<std::ptrdiff_t>(outer.size - kLanes<T>, 0));
      const std::ptrdiff_t lines = lesser(outer.size - line, most_lines);
      Byte* const out = to + line * outer.to_step + column * kWidth;
      const Byte* const in = from + column * inner.from_step + line * kWidth;
      const CopyBlock piece = {{columns, kWidth, stages_from ? lines * kWidth : inner.from_step},
                               {lines, stages_to ? columns * kWidth : outer.to_step, kWidth},
                               kWidth};
      if (stages_from) {
        copy_rows(from_stage, in, {columns, lines * kWidth, inner.from_step}, lines * kWidth);
      }
      transpose_directly<T>(stages_to ? to_stage : out, stages_from ? from_stage : in, piece);
      if (stages_to) {
        copy_rows(out, to_stage, {lines, outer.to_step, columns * kWidth}, columns * kWidth);
      }
    }
  }
}

// Splits dense pixels of a few channels into planes that lie `plane_step` bytes apart, or with
// kJoin joins them. There are at least two vectors of pixels. kChannels is `channels`, or 0.
template <class T, bool kJoin, std::ptrdiff_t kChannels>
PLUCK_NOINLINE void convert_pixels(Byte* to, const Byte* from, std::ptrdiff_t pixels,
                                   std::ptrdiff_t channels, std::ptrdiff_t plane_step) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::ptrdiff_t kMostChannels = kChannels != 0 ? kChannels : kPartLanes<T> - 1;
  if constexpr (kChannels != 0) channels = kChannels;
  const std::ptrdiff_t part_step = channels * kPartBytes;
  Bytes vectors[2 * kMostChannels] = {};
  Bytes spare[2 * kMostChannels] = {};
  for (std::ptrdiff_t next = 0; next < pixels; next += 2 * kLanes<T>) {
    const std::ptrdiff_t planar = lesser(next, pixels - 2 * kLanes<T>) * kWidth;
    const std::ptrdiff_t packed = planar * channels;
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t c = 0; c < channels; ++c) {
      PLUCK_UNROLL(2)
      for (std::ptrdiff_t half = 0; half < 2; ++half) {
        if constexpr (kJoin) {
          vectors[2 * c + half] =
              vload<std::uint8_t>(from + c * plane_step + planar + half * kVectorBytes);
        } else {
          vectors[half * channels + c] =
              load_parts(from + packed + half * kParts * part_step + c * kPartBytes, part_step);
        }
      }
    }
    const Bytes* const result = shuffle<T, 2 * kPartLanes<T>, kJoin>(vectors, spare, channels);
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t c = 0; c < channels; ++c) {
      PLUCK_UNROLL(2)
      for (std::ptrdiff_t half = 0; half < 2; ++half) {
        if constexpr (kJoin) {
          store_parts(to + packed + half * kParts * part_step + c * kPartBytes, part_step,
                      result[half * channels + c]);
        } else {
          vstore(to + c * plane_step + planar + half * kVectorBytes, result[2 * c + half]);
        }
      }
    }
  }
}

template <class T, bool kJoin>
PLUCK_ALWAYS_INLINE bool transpose_pixels(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis& pixels = kJoin ? block.outer : block.inner;
  const CopyAxis& channels = kJoin ? block.inner : block.outer;
  const std::ptrdiff_t pixel_step = kJoin ? pixels.to_step : pixels.from_step;
  if (channels.size < 2 || pixel_step != channels.size * block.width ||
      pixels.size < 2 * kLanes<T>) {
    return false;
  }
  // Images have three or four channels, and those stay in registers.
  auto convert = channels.size == 3 ? convert_pixels<T, kJoin, 3> : convert_pixels<T, kJoin, 0>;
  if constexpr (sizeof(T) == 1) {
    if (channels.size == 4) convert = convert_pixels<T, kJoin, 4>;
  }
  convert(to, from, pixels.size, channels.size, kJoin ? channels.from_step : channels.to_step);
  return true;
}

template <class T>
bool transpose(Byte* to, const Byte* from, const CopyBlock& block) {
  const std::ptrdiff_t columns = block.inner.size;
  const std::ptrdiff_t lines = block.outer.size;
  if (lesser(columns, lines) < kPartLanes<T>) {
    if constexpr (kPartLanes<T> == 2) return false;
    return lines < columns ? transpose_pixels<T, false>(to, from, block)
                           : transpose_pixels<T, true>(to, from, block);
  }
  if (greater(columns, lines) < kLanes<T>) return false;
  const bool stages_to = rows_collide(block.outer, block.outer.to_step, block.inner);
  const bool stages_from = rows_collide(block.inner, block.inner.from_step, block.outer);
  if (stages_to || stages_from) {
    transpose_staged<T>(to, from, block, stages_to, stages_from);
  } else {
    transpose_directly<T>(to, from, block);
  }
  return true;
}
