// SPDX-License-Identifier: Apache-2.0
// Transposes by perfect shuffles, for NEON, SSE2 and AVX2.
//
// Zipping the two halves of M elements moves the one at p to 2p mod (M - 1). So m such rounds turn
// 2^m rows of any length into as many columns. AVX2 shuffles each 16-byte part of a register on its
// own, and so does two transposes at once.

using Bytes = Vec<std::uint8_t>;

inline constexpr std::ptrdiff_t kPartBytes = 16;
inline constexpr std::ptrdiff_t kParts = kVectorBytes / kPartBytes;

template <class T>
inline constexpr std::ptrdiff_t kPartLanes = kPartBytes / static_cast<std::ptrdiff_t>(sizeof(T));

// Each of these gives:
//
//   load_parts(p, apart), store_parts(p, apart, v)   with the parts `apart` bytes from each other
//   zip<T>(a, b, first, second)                      a0 b0 a1 b1 ... in `first` and `second`
#if defined(PLUCK_USES_NEON)
#include "kernels/layout/loops/shuffles_neon.isa.h"
#elif defined(PLUCK_USES_SSE2)
#include "kernels/layout/loops/shuffles_x86.isa.h"
#endif

// Zips `2 * half` vectors, until `kRows` rows have become columns.
template <class T, std::ptrdiff_t kRows>
PLUCK_ALWAYS_INLINE const Bytes* shuffle(Bytes* vectors, Bytes* spare, std::ptrdiff_t half) {
  if constexpr (kRows == 1) {
    return vectors;
  } else {
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 0; i < half; ++i) {
      zip<T>(vectors[i], vectors[half + i], spare[2 * i], spare[2 * i + 1]);
    }
    return shuffle<T, kRows / 2>(spare, vectors, half);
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
    const Bytes* const columns = shuffle<T, kHalf>(halves[half], spare, kHalf / 2);
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t i = 0; i < kHalf; ++i) {
      if (half + i > 0) to += to_step;
      keep_in_register(to);
      kWideStores ? vstore(to, columns[i]) : store_parts(to, kSide * to_step, columns[i]);
    }
  }
}

// For a block of at least one call of `transpose_squares`. The last in each direction moves back
// to fit. It goes by bands along `outer`.
template <class T, bool kWideStores>
void transpose_tiles(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::ptrdiff_t kColumns = kWideStores ? kLanes<T> : kPartLanes<T>;
  constexpr std::ptrdiff_t kLines = kWideStores ? kPartLanes<T> : kLanes<T>;
  constexpr std::ptrdiff_t kBand =
      greater(tuning::kCacheLineBytes / kWidth, tuning::kTransposeBand);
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
CopyLoop tile_loop(const CopyBlock& block) {
  return block.inner.size >= block.outer.size ? transpose_tiles<T, true>
                                              : transpose_tiles<T, kParts == 1>;
}

// Whether the rows of a square would share a few sets of the cache, and evict one another before
// their lines are used up.
constexpr bool rows_collide(const CopyAxis& across, std::ptrdiff_t step, const CopyAxis& along) {
  return step % tuning::kCollidingRowStep == 0 && across.size > 8 && along.size >= 2 * kVectorBytes;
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
void transpose_staged(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  constexpr std::ptrdiff_t kStageBytes = greater<std::ptrdiff_t>(tuning::kTransposeStageBytes, 1);
  alignas(64) Byte to_stage[kStageBytes];
  alignas(64) Byte from_stage[kStageBytes];
  const CopyAxis inner = block.inner;
  const CopyAxis outer = block.outer;
  const bool stages_to = rows_collide(outer, outer.to_step, inner);
  const bool stages_from = rows_collide(inner, inner.from_step, outer);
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
      tile_loop<T>(piece)(stages_to ? to_stage : out, stages_from ? from_stage : in, piece);
      if (stages_to) {
        copy_rows(out, to_stage, {lines, outer.to_step, columns * kWidth}, columns * kWidth);
      }
    }
  }
}

template <class T>
CopyLoop shuffle_loop(const CopyBlock& block) {
  const CopyAxis& inner = block.inner;
  const CopyAxis& outer = block.outer;
  if (lesser(inner.size, outer.size) < kPartLanes<T>) return nullptr;
  if (greater(inner.size, outer.size) < kLanes<T>) return nullptr;
  if constexpr (tuning::kTransposeStageBytes > 0) {
    if (rows_collide(outer, outer.to_step, inner) || rows_collide(inner, inner.from_step, outer)) {
      return transpose_staged<T>;
    }
  }
  return tile_loop<T>(block);
}
