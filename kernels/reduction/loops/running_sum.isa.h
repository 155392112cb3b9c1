// The sums of running_sum.cpp for adjacent lines, one in each lane.

// Helium and Armv7 NEON flush subnormal floats, and Helium has no lanes of 64 bits.
#if defined(PLUCK_USES_SSE2) || defined(__aarch64__)
template <class T>
inline constexpr bool kAddsExactly = true;
#else
template <class T>
inline constexpr bool kAddsExactly = std::is_integral_v<T> && sizeof(T) < 8;
#endif

// Sums whole groups of `kVectors` vectors of lines, and drops them from `lines`.
template <class T, int kVectors>
void take_groups_of_lines(SumLines& lines) {
  constexpr std::ptrdiff_t kGroup = kVectors * kLanes<T>;
  const std::ptrdiff_t data_step = lines.data_step;
  const std::ptrdiff_t out_step = lines.out_step;
  const bool exclusive = lines.exclusive;
  const std::ptrdiff_t lead = exclusive ? 0 : data_step;
  for (; lines.count >= kGroup; lines.count -= kGroup) {
    const Byte* from = lines.data;
    Byte* to = lines.out;
    Vec<T> sums[kVectors] = {};
    PLUCK_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      if (!exclusive) sums[v].raw += vload<T>(from + v * kVectorBytes).raw;
    }
    for (std::ptrdiff_t left = lines.length - 1; left != 0; --left) {
      PLUCK_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        const Vec<T> terms = vload<T>(from + lead + v * kVectorBytes);
        vstore(to + v * kVectorBytes, sums[v]);
        sums[v].raw += terms.raw;
      }
      from += data_step;
      to += out_step;
    }
    PLUCK_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) vstore(to + v * kVectorBytes, sums[v]);
    lines.data += kVectors * kVectorBytes;
    lines.out += kVectors * kVectorBytes;
  }
}

template <class T>
void take_vectors_of_lines([[maybe_unused]] SumLines& lines) {
  if constexpr (kAddsExactly<T>) {
    if (lines.data_line_step != sizeof(T) || lines.out_line_step != sizeof(T) ||
        dtype_size(lines.dtype) != sizeof(T)) {
      return;
    }
    if constexpr (!PLUCK_MICROCONTROLLER) take_groups_of_lines<T, 8>(lines);
    take_groups_of_lines<T, 1>(lines);
  }
}
