// The sums of running_sum.cpp for adjacent lines, one in each lane.

// Sums whole groups of `kVectors` vectors of lines, and drops them from `block`.
template <class T, int kVectors>
void take_groups_of_lines(LineBlock& block, bool exclusive) {
  constexpr std::ptrdiff_t kGroup = kVectors * kLanes<T>;
  const Loop along = block.along;
  const std::ptrdiff_t lead = exclusive ? 0 : along.step[0];
  for (; block.across.size >= kGroup; block.across.size -= kGroup) {
    const Byte* from = block.data;
    Byte* to = block.out[0];
    Vec<T> sums[kVectors] = {};
    PLUCK_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
      if (!exclusive) sums[v].raw += vload<T>(from + v * kVectorBytes).raw;
    }
    for (std::ptrdiff_t left = along.size - 1; left != 0; --left) {
      PLUCK_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        const Vec<T> terms = vload<T>(from + lead + v * kVectorBytes);
        vstore(to + v * kVectorBytes, sums[v]);
        sums[v].raw += terms.raw;
      }
      from += along.step[0];
      to += along.step[1];
    }
    PLUCK_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) vstore(to + v * kVectorBytes, sums[v]);
    block.data += kVectors * kVectorBytes;
    block.out[0] += kVectors * kVectorBytes;
  }
}

// `kRest` takes the lines that do not fill a vector.
template <class T, SumLoop kRest>
void sum_columns(const LineBlock& block, SumRule rule) {
  PLUCK_ASSERT(block.across.step[0] == sizeof(T) && block.across.step[1] == sizeof(T));
  LineBlock rest = block;
  if constexpr (tuning::kCumsumColumnVectors > 1) {
    take_groups_of_lines<T, tuning::kCumsumColumnVectors>(rest, rule.exclusive);
  }
  take_groups_of_lines<T, 1>(rest, rule.exclusive);
  kRest(rest, rule);
}
