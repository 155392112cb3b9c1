// Turning rows into lanes with AVX2. See short_lines.isa.h.

// Sets `tile[i]` to the keys of element i of eight rows of 32-bit elements, four i at a time, and
// returns how many it set.
inline std::ptrdiff_t transpose_keys(const KeyRun& run, std::ptrdiff_t line_step,
                                     const VectorKeys& keys, Vec<Lane>* tile) {
  const Byte* const first = run.first;
  const std::ptrdiff_t count = run.count & -4;
  for (std::ptrdiff_t i = 0; i < count; i += 4) {
    __m256i rows[4];
    PLUCK_UNROLL(4)
    for (int row = 0; row < 4; ++row) {
      const Byte* const low = first + 4 * i + row * line_step;
      rows[row] = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(low + 4 * line_step),
                                      reinterpret_cast<const __m128i*>(low));
    }
    const __m256i low01 = _mm256_unpacklo_epi32(rows[0], rows[1]);
    const __m256i low23 = _mm256_unpacklo_epi32(rows[2], rows[3]);
    const __m256i high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
    const __m256i high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
    tile[i] = keys(from_native<Lane>(_mm256_unpacklo_epi64(low01, low23)));
    tile[i + 1] = keys(from_native<Lane>(_mm256_unpackhi_epi64(low01, low23)));
    tile[i + 2] = keys(from_native<Lane>(_mm256_unpacklo_epi64(high01, high23)));
    tile[i + 3] = keys(from_native<Lane>(_mm256_unpackhi_epi64(high01, high23)));
  }
  return count;
}
