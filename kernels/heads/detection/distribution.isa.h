// One set of bins of distribution.h.

#include "kernels/elementwise/loops/exponential.isa.h"

template <class V>
PLUCK_ALWAYS_INLINE auto weight_below(V gap) {
  return vround(decay_lanes(gap) * kFullWeight);
}

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
// The bins are adjacent bytes that fill whole vectors of i32. `flip` makes them u8 in their order,
// and `zero` is the zero point of those.
template <class Real>
PLUCK_ALWAYS_INLINE float mean_of_bytes(const Byte* first, int bins, std::int32_t flip,
                                        std::int32_t zero, float scale) {
  using Lane = std::int32_t;
  const auto levels = [&](int i) { return vload_widened<Lane, std::uint8_t>(first + i) ^ flip; };
  Vec<Lane> most = levels(0);
  for (int i = kLanes<Lane>; i < bins; i += kLanes<Lane>) most = vmax(most, levels(i));
  const Vec<Real> peak = splat<Real>(rounded(to_float(reduce_max(most) - zero) * scale));
  Vec<Lane> total = splat<Lane>(0), moment = total, numbers = iota<Lane>();
  for (int i = 0; i < bins; i += kLanes<Lane>, numbers = numbers + kLanes<Lane>) {
    Vec<Real> logit = vfloat(levels(i) - zero) * scale;
    PLUCK_ROUND_NOW(logit.raw);
    const Vec<Lane> weight = weight_below(peak - logit);
    total = total + weight;
    moment = moment + weight * numbers;
  }
  return mean_of(reduce_sum(moment), reduce_sum(total));
}
#endif

PLUCK_NOINLINE inline float mean_bin(const Scores& logits, const Byte* first, int bins) {
  const std::ptrdiff_t step = logits.axis[1].step;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if constexpr (kHasFloatVectors) {
    if (is_built_among<PLUCK_BUILD_I8 | PLUCK_BUILD_U8>(logits.dtype) &&
        bins % kLanes<std::int32_t> == 0) {
      Byte adjacent[kMostBins];
      if (step != 1) {
        for (int i = 0; i < bins; ++i) adjacent[i] = first[i * step];
        first = adjacent;
      }
      const std::int32_t flip = logits.dtype == Dtype::i8 ? 128 : 0;
      return mean_of_bytes<float>(first, bins, flip, logits.quantization.zero_point + flip,
                                  logits.quantization.scale);
    }
  }
#endif
  const bool is_i8 = !kPreferSize && is_built_among<PLUCK_BUILD_I8>(logits.dtype);
  float values[kMostBins];
  float peak = bit_cast<float>(kInfinityBits | INT32_MIN);
  for (int i = 0; i < bins; ++i) {
    const Byte* const element = first + i * step;
    values[i] = is_i8 ? logits.dequantized(load<std::int8_t>(element)) : logits.value(element);
    if (!is_nan(values[i]) && values[i] > peak) peak = values[i];
  }
  std::int32_t total = 0, moment = 0;
  for (int i = 0; i < bins; ++i) {
    const float gap = peak - values[i];
    if ((bits_of(gap) & INT32_MAX) >= bits_of(kWeightlessGap)) continue;
    const std::int32_t weight = weight_below(Scalar<float>(gap)).raw;
    total += weight;
    moment += weight * i;
  }
  return mean_of(moment, total);
}
