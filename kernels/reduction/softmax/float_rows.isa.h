// SPDX-License-Identifier: Apache-2.0
// The softmax of dense rows with an ordinary factor, in the order of softmax_weights.isa.h. Here a
// NaN difference has a NaN weight, so the total shows that a row has no finite peak.

// Replaces what such a row has become with the NaN that every other loop gives.
PLUCK_COLD inline void fill_with_nan(Byte* to, std::ptrdiff_t length) {
  for (std::ptrdiff_t i = 0; i < length; ++i) store(to + 4 * i, kNanBits);
}

PLUCK_ALWAYS_INLINE float row_weight(float x, float peak, float factor) {
  const float octaves = (peak - x) * factor * kLog2E;
  // The shift drops the sign of a zero or a NaN.
  if (PLUCK_UNLIKELY(bit_cast<uint32_t>(octaves) << 1 >= bit_cast<uint32_t>(kDecayOctaves) << 1)) {
    return is_nan(octaves) ? octaves : 0;
  }
  return decay_by_octaves(Scalar<float>(octaves)).raw;
}

// Four floats at a time, on cores without vectors.
struct RowOfFours {
  static constexpr std::ptrdiff_t kShortest = 4;

  static PLUCK_ALWAYS_INLINE float peak(const Byte* row, std::size_t length) {
    Scalar<float> peak = load<float>(row);
    std::uintptr_t from = address_of(row);
    for (std::size_t left = length / 4; left != 0; --left) {
      const FourReader<float, 0, true> x(from);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) peak = larger<Scalar<float>>(x[i], peak);
    }
    for (std::size_t left = length % 4; left != 0; --left, from += 4) {
      peak = larger<Scalar<float>>(load_at<float>(from), peak);
    }
    return peak.raw;
  }

  static PLUCK_ALWAYS_INLINE float weigh(const Byte* row, Byte* out, std::size_t count, float peak,
                                         float factor) {
    std::uintptr_t from = address_of(row), to = address_of(out);
    float sums[4] = {};
    for (std::size_t left = count / 4; left != 0; --left) {
      const FourReader<float, 1, true> x(from);
      float weights[4];
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) sums[i] += weights[i] = row_weight(x[i], peak, factor);
      write_four<float, true>(to, [&](std::size_t i) { return weights[i]; });
    }
    for (std::size_t left = count % 4; left != 0; --left, from += 4, to += 4) {
      const float weight = row_weight(load_at<float>(from), peak, factor);
      store_at(to, weight);
      sums[0] += weight;
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  static PLUCK_ALWAYS_INLINE void scale(Byte* row, std::size_t length, float scale) {
    std::uintptr_t from = address_of(row), to = from;
    for (std::size_t left = length / 4; left != 0; --left) {
      const FourReader<float, 0, true> x(from);
      write_four<float, true>(to, [&](std::size_t i) { return x[i] * scale; });
    }
    for (std::size_t left = length % 4; left != 0; --left, to += 4) {
      store_at(to, load_at<float>(to) * scale);
    }
  }
};

#if PLUCK_HAS_VECTORS

// The final vector of a pass may overlap the others. `T` is float.
template <class T>
struct RowOfVectors {
  static constexpr std::ptrdiff_t kShortest = kLanes<T>;

  static PLUCK_ALWAYS_INLINE float peak(const Byte* row, std::size_t length) {
    Vec<T> peaks = vload<T>(row + 4 * length - kVectorBytes);
    for (std::size_t left = (length - 1) / kLanes<T>; left != 0; --left, row += kVectorBytes) {
      peaks = larger(peaks, vload<T>(row));
    }
    return largest_lane(peaks);
  }

  static PLUCK_ALWAYS_INLINE float weigh(const Byte* from, Byte* to, std::size_t count, float peak,
                                         float factor) {
    const float sum = weigh_vectors<true, Vec<T>>(from, to, count / kLanes<T>, peak, factor);
    if (PLUCK_LIKELY(count % kLanes<T> == 0)) return sum;
    for (std::size_t i = count - count % kLanes<T>; i != count; ++i) {
      store(to + 4 * i, row_weight(load<float>(from + 4 * i), peak, factor));
    }
    return sum_tile(OneLine(0), to, 4, static_cast<std::ptrdiff_t>(count)).raw;
  }

  static PLUCK_ALWAYS_INLINE void scale(Byte* row, std::size_t length, float scale) {
    Byte* const final_vector = row + 4 * length - kVectorBytes;
    const Vec<T> final_result = vload<T>(final_vector) * scale;
    for (std::size_t left = (length - 1) / kLanes<T>; left != 0; --left, row += kVectorBytes) {
      vstore(row, vload<T>(row) * scale);
    }
    vstore(final_vector, final_result);
  }
};

using SoftmaxRow = std::conditional_t<kHasFloatVectors, RowOfVectors<float>, RowOfFours>;
#else
using SoftmaxRow = RowOfFours;
#endif

// Not inlined, since it would take registers from the loop over whole tiles.
template <class Row>
PLUCK_NOINLINE float weigh_last_tile(const Byte* from, Byte* to, std::size_t count, float peak,
                                     float factor) {
  return Row::weigh(from, to, count, peak, factor);
}

template <class Row>
PLUCK_NOINLINE void normalize_rows(const LineBlock& block, float factor) {
  constexpr std::size_t kTile = tuning::kWeightTile;
  const auto length = static_cast<std::size_t>(block.along.size);
  for (std::ptrdiff_t line = 0; line < block.across.size; ++line) {
    const Byte* from = block.data + line * block.across.step[0];
    Byte* const row = block.out[0] + line * block.across.step[1];
    Byte* to = row;
    const float peak = Row::peak(from, length);
    KahanSum total;
    for (std::size_t left = length / kTile; left != 0; --left, from += 4 * kTile, to += 4 * kTile) {
      total.add(Row::weigh(from, to, kTile, peak, factor));
    }
    if (length % kTile != 0)
      total.add(weigh_last_tile<Row>(from, to, length % kTile, peak, factor));
    if (PLUCK_UNLIKELY(is_nan(total.value()))) {
      fill_with_nan(row, block.along.size);
    } else {
      Row::scale(row, length, 1 / total.value());
    }
  }
}
