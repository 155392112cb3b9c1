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

// `weigh_tile` for adjacent floats and an ordinary factor.
template <class V = Vec<float>>
PLUCK_ALWAYS_INLINE float weigh_vectors(const Byte* from, Byte* to, std::ptrdiff_t count,
                                        float peak, float factor) {
  using Four = baseline::Vec<typename V::Lane>;
  Four four{};
  for (auto left = static_cast<std::size_t>(count) / kLanes<float>; left != 0; --left) {
    const V weights = decay_lanes((vload<typename V::Lane>(from) + -peak) * factor);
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
  if (PLUCK_LIKELY(count % kLanes<float> == 0)) {
    return (four.raw[0] + four.raw[1]) + (four.raw[2] + four.raw[3]);
  }
  weigh<true>(OneLine(0), from, 4, to, 4, count % kLanes<float>, Scalar<float>(peak), factor);
  return sum_tile(OneLine(0), to - 4 * (count & -kLanes<float>), 4, count).raw;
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
      if (PLUCK_LIKELY(step == 4)) return weigh_vectors(from, to, count, peak, factor);
    }
#endif
    weigh<true>(OneLine(0), from, step, to, 4, count, Scalar<float>(peak), factor);
  }
  return sum_tile(OneLine(0), to, 4, count).raw;
}

inline float sum_weights(Isa isa, const KeyRun& run, float peak, float factor) {
  alignas(16) Byte tile[4 * tuning::kWeightTile];
  const Conversion widening{to_f32_loop(isa, run.dtype), nullptr, run.dtype, Dtype::f32, {}};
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

#if PLUCK_HAS_VECTORS

// The softmax of a row of at least a vector. The final vector of a pass overlaps the others.
template <class T = float>
PLUCK_NOINLINE void normalize_row(const Byte* from, Byte* to, std::ptrdiff_t length, float factor) {
  const std::ptrdiff_t final = 4 * length - kVectorBytes;
  const auto others = static_cast<std::size_t>(length - 1) / kLanes<T>;
  // The peak, or a NaN, is at one of three ends of the bits.
  Vec<int32_t> signed_max = vload<int32_t>(from + final);
  Vec<uint32_t> unsigned_max = vcast<uint32_t>(signed_max);
  Vec<uint32_t> unsigned_min = unsigned_max;
  const Byte* at = from;
  for (std::size_t left = others; left != 0; --left, at += kVectorBytes) {
    const Vec<int32_t> bits = vload<int32_t>(at);
    signed_max = vmax(signed_max, bits);
    unsigned_max = vmax(unsigned_max, vcast<uint32_t>(bits));
    unsigned_min = vmin(unsigned_min, vcast<uint32_t>(bits));
  }
  const Scalar<float> peak = peak_of_key(Scalar<int32_t>(
      reduce_max(vmax(vmax(peak_key(signed_max), peak_key(vcast<int32_t>(unsigned_max))),
                      peak_key(vcast<int32_t>(unsigned_min))))));

  KahanSum total;
  std::ptrdiff_t done = 0;
  for (; length - done > tuning::kWeightTile; done += tuning::kWeightTile) {
    total.add(weigh_vectors<Vec<T>>(from + 4 * done, to + 4 * done, tuning::kWeightTile, peak.raw,
                                    factor));
  }
  total.add(weigh_vectors<Vec<T>>(from + 4 * done, to + 4 * done, length - done, peak.raw, factor));

  const float scale = normalizer(Scalar<float>(total.value()), peak).raw;
  Byte* const final_vector = to + final;
  const Vec<T> final_result = vload<T>(final_vector) * scale;
  for (std::size_t left = others; left != 0; --left, to += kVectorBytes) {
    vstore(to, vload<T>(to) * scale);
  }
  vstore(final_vector, final_result);
}

#endif

// Takes the lines in the fastest way first, and what that leaves in the next.
inline void normalize_lines(LineBlock& block, float factor) {
  if (PLUCK_UNLIKELY(!is_ordinary_factor(factor))) {
    return take_groups_of_lines<OneLine, false>(block, factor);
  }
#if PLUCK_HAS_VECTORS
  if constexpr (kHasFloatVectors && !kPreferSize) {
    Loop& across = block.across;
    const std::ptrdiff_t length = block.along.size;
    const bool are_rows =
        block.along.step[0] == 4 && block.along.step[1] == 4 && length >= kLanes<float>;
    if (across.size >= kLanes<float> && across.step[0] == across.step[1] &&
        !(are_rows && length >= tuning::kShortestSoftmaxRow)) {
      (across.step[0] == 4 ? take_groups_of_lines<AdjacentLanes<float>>
                           : take_groups_of_lines<SpacedLines<float>>)(block, factor);
    }
    for (std::ptrdiff_t line = 0; are_rows && line < across.size; ++line) {
      normalize_row(block.data + line * across.step[0], block.out[0] + line * across.step[1],
                    length, factor);
    }
    if (are_rows) return;
  }
#endif
  take_groups_of_lines<OneLine>(block, factor);
}
