// SPDX-License-Identifier: Apache-2.0
// The loops of softmax_weights.h. All add in one order: a tile in four partial sums, and the tiles
// by Kahan's method.

#include "kernels/elementwise/loops/exponential.isa.h"
#include "kernels/reduction/loops/line_lanes.isa.h"

// Floats as integers in their order, from -inf, with every NaN above +inf.
template <class V>
V peak_key(V bits, int32_t bias = -0x7FFFFF) {
  return (bits ^ ((bits >> 31) & INT32_MAX)) + bias;
}

template <class V>
auto peak_of_key(V key) {
  const V lifted = key + 0x7FFFFF;
  return vcast<float>(lifted ^ ((lifted >> 31) & INT32_MAX));
}

// What turns weights into probabilities, or into NaN unless the peak is finite.
template <class V>
V normalizer(V total, V peak) {
  if constexpr (kHasVectorDivision) {
    total = vdivide(splat_like(total, 1), total);
  } else {
    total.raw = 1.0F / total.raw;
  }
  const auto size = vcast<int32_t>(peak) & INT32_MAX;
  return vcast<float>(vselect(vgreater(splat_like(size, kInfinityBits), size),
                              vcast<int32_t>(total), splat_like(size, kNanBits)));
}

// Four partial sums keep a pipelined adder busy.
template <class Lanes>
PLUCK_ALWAYS_INLINE auto sum_tile(const Lanes& lanes, const Byte* at, std::ptrdiff_t step,
                                  std::ptrdiff_t count) {
  auto a = lanes.read(at);
  if (count < 4) {
    while (--count != 0) a = a + lanes.read(at += step);
    return a;
  }
  auto b = lanes.read(at += step);
  auto c = lanes.read(at += step);
  auto d = lanes.read(at += step);
  while ((count -= 4) >= 4) {
    a = a + lanes.read(at += step);
    b = b + lanes.read(at += step);
    c = c + lanes.read(at += step);
    d = d + lanes.read(at += step);
  }
  for (; count != 0; --count) a = a + lanes.read(at += step);
  return (a + b) + (c + d);
}

// Writes the weights of `count` elements of each lane's line.
template <bool kIsOrdinary, bool kSkipsPeak = false, class Lanes, class V>
PLUCK_ALWAYS_INLINE void weigh(const Lanes& lanes, const Byte* from, std::ptrdiff_t from_step,
                               Byte* to, std::ptrdiff_t to_step, std::ptrdiff_t count, V peak,
                               float factor) {
  do {
    if constexpr (kSkipsPeak) {
      const bool is_peak = lanes.read_bits(from).raw == bits_of(peak.raw);
      lanes.write(to, is_peak ? V(1) : decay_lanes((lanes.read(from) - peak) * factor));
    } else if constexpr (kIsOrdinary) {
      lanes.write(to, decay_lanes((lanes.read(from) - peak) * factor));
    } else {
      lanes.write(to, weight_of(lanes.read(from).raw, peak.raw, factor));
    }
    from = advanced(from, from_step);
    advance(to, to_step);
  } while (--count != 0);
}

// The softmax of whole groups of lines, which it drops from `block`. Data and output have one step
// from line to line, unless a group is one line.
template <class Lanes, bool kIsOrdinary = true>
PLUCK_NOINLINE void take_groups_of_lines(LineBlock& block, float factor) {
  constexpr bool kSkipsPeak =
      Lanes::kLines == 1 && kIsOrdinary && !PLUCK_HAS_VECTORS && !kPreferSize;
  const Lanes lanes(block.across.step[1]);
  const auto [length, steps] = block.along;
  int32_t bias = -0x7FFFFF;
  // Otherwise GCC builds it again for each element.
  keep_in_register(bias);
  const Byte* data = block.data;
  Byte* out = block.out[0];
  std::ptrdiff_t lines = block.across.size;
  for (; lines >= Lanes::kLines; lines -= Lanes::kLines) {
    gather_barrier();
    const Byte* from = data;
    auto key = peak_key(lanes.read_bits(from), bias);
    for (std::ptrdiff_t left = length - 1; left != 0; --left) {
      key = vmax(key, peak_key(lanes.read_bits(from += steps[0]), bias));
    }
    const auto peak = peak_of_key(key);
    if (kSkipsPeak && length <= tuning::kLongestPeakSkippingLine) {
      weigh<kIsOrdinary, kSkipsPeak>(lanes, data, steps[0], out, steps[1], length, peak, factor);
    } else {
      weigh<kIsOrdinary>(lanes, data, steps[0], out, steps[1], length, peak, factor);
    }
    gather_barrier();

    auto total = splat_like(peak, 0);
    auto compensation = total;
    for (std::ptrdiff_t done = 0;;) {
      const std::ptrdiff_t count = lesser(length - done, tuning::kWeightTile);
      const auto term = sum_tile(lanes, out + done * steps[1], steps[1], count) - compensation;
      const auto before = total;
      total = total + term;
      if ((done += count) == length) break;
      compensation = (total - before) - term;
    }
    const auto scale = normalizer(total, peak);

    Byte* to = out;
    std::ptrdiff_t left = length;
    do {
      lanes.write(to, lanes.read(to) * scale);
      advance(to, steps[1]);
    } while (--left != 0);
    data = advanced(data, Lanes::kLines * block.across.step[0]);
    advance(out, Lanes::kLines * block.across.step[1]);
  }
  gather_barrier();
  block.data = data;
  block.out[0] = out;
  block.across.size = lines;
}

#if PLUCK_HAS_VECTORS

// Writes the weights of whole vectors of a tile, with an ordinary factor, and returns their sum. A
// NaN weighs 0, unless `kKeepsNan`.
template <bool kKeepsNan, class V>
PLUCK_ALWAYS_INLINE float weigh_vectors(const Byte* from, Byte* to, std::size_t vectors, float peak,
                                        float factor) {
  using Four = baseline::Vec<typename V::Lane>;
  Four four{};
  for (; vectors != 0; --vectors) {
    const V size = (vload<typename V::Lane>(from) + -peak) * -factor;
    const V weights = kKeepsNan ? decay_by_octaves(vlimit_above(size * kLog2E, kDecayOctaves))
                                : decay_lanes(size);
    vstore(to, weights);
    if constexpr (std::is_same_v<V, Four>) {
      four.raw += weights.raw;
    } else {
      four.raw += baseline::vload<float>(to).raw;
      four.raw += baseline::vload<float>(to + sizeof four).raw;
    }
    from += kVectorBytes;
    to += kVectorBytes;
  }
  return (four.raw[0] + four.raw[1]) + (four.raw[2] + four.raw[3]);
}

// `weigh_tile` for adjacent floats and an ordinary factor.
template <class T = float>
PLUCK_ALWAYS_INLINE float weigh_adjacent(const Byte* from, Byte* to, std::ptrdiff_t count,
                                         float peak, float factor) {
  const auto vectors = static_cast<std::size_t>(count) / kLanes<T>;
  const float sum = weigh_vectors<false, Vec<T>>(from, to, vectors, peak, factor);
  if (PLUCK_LIKELY(count % kLanes<T> == 0)) return sum;
  weigh<true>(OneLine(0), from + vectors * kVectorBytes, 4, to + vectors * kVectorBytes, 4,
              count % kLanes<T>, Scalar<float>(peak), factor);
  return sum_tile(OneLine(0), to, 4, count).raw;
}

#endif

// Writes the weights of at most a tile of floats side by side, and returns their sum.
PLUCK_ALWAYS_INLINE float weigh_tile(const Byte* from, std::ptrdiff_t step, Byte* to,
                                     std::ptrdiff_t count, float peak, float factor) {
  if (PLUCK_UNLIKELY(!is_ordinary_factor(factor))) {
    weigh<false>(OneLine(0), from, step, to, 4, count, Scalar<float>(peak), factor);
  } else {
#if PLUCK_HAS_VECTORS
    if constexpr (kHasFloatVectors && !kPreferSize) {
      if (PLUCK_LIKELY(step == 4)) return weigh_adjacent(from, to, count, peak, factor);
    }
#endif
    weigh<true>(OneLine(0), from, step, to, 4, count, Scalar<float>(peak), factor);
  }
  return sum_tile(OneLine(0), to, 4, count).raw;
}

inline float sum_weights(Isa isa, const KeyRun& run, float peak, float factor) {
  alignas(16) Byte tile[4 * tuning::kWeightTile];
  const Conversion widening{to_f32_loop(isa, run.dtype), nullptr, run.dtype, Dtype::f32};
  MapBlock row = one_row(0, address_of(tile), 4, 0, run.step);
  KahanSum total;
  for (std::ptrdiff_t done = 0; done < run.count; done += row.inner.size) {
    row.inner.size = lesser(tuning::kWeightTile, run.count - done);
    row.address[1] = address_of(run.at(done));
    const bool widens = widening.to_f32 != nullptr;
    if (widens) widening.to_f32(row, &widening);
    total.add(weigh_tile(widens ? tile : run.at(done), widens ? 4 : run.step, tile, row.inner.size,
                         peak, factor));
  }
  return total.value();
}

#include "kernels/reduction/softmax/float_rows.isa.h"

// Takes the lines in the fastest way first, and what that leaves in the next.
inline void normalize_lines(LineBlock& block, float factor) {
  if (PLUCK_UNLIKELY(!is_ordinary_factor(factor))) {
    return take_groups_of_lines<OneLine, false>(block, factor);
  }
  const std::ptrdiff_t length = block.along.size;
  const bool are_rows =
      block.along.step[0] == 4 && block.along.step[1] == 4 && length >= SoftmaxRow::kShortest;
#if PLUCK_HAS_VECTORS
  if constexpr (kHasFloatVectors && !kPreferSize) {
    const Loop& across = block.across;
    if (across.size >= kLanes<float> && across.step[0] == across.step[1] &&
        !(are_rows && length >= tuning::kShortestSoftmaxRow)) {
      (across.step[0] == 4 ? take_groups_of_lines<AdjacentLanes<float>>
                           : take_groups_of_lines<SpacedLines<float>>)(block, factor);
    }
  }
#endif
  // Without an FPU, its calls outweigh the cost of any loop.
  if constexpr (!kPreferSize && !PLUCK_THUMB1) {
    if (are_rows) return normalize_rows<SoftmaxRow>(block, factor);
  }
  take_groups_of_lines<OneLine>(block, factor);
}
