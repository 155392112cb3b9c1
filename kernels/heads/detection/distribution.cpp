// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detection/distribution.h"

#include "kernels/common/running_address.h"
#include "kernels/elementwise/loops/exponential.h"
#include "platform/vector/scalar.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// The weight of the likeliest bin. With it, the moment of kMostBins bins just fits an i32.
constexpr float kFullWeight = 0x1p22F;
// The bins of the usual models, and the bytes of the narrowest vectors.
constexpr int kBlock = 16;

// Bins are added from the last to the first: bin i is then in i of the totals before it.
struct Moments {
  void add(std::uint32_t weight) {
    moment += total;
    total += weight;
  }
  float mean() const { return to_float(moment) / to_float(total); }

  std::uint32_t total = 0;
  std::uint32_t moment = 0;
};

// Each weight is a fixed fraction of the next, so one exponential makes them all.
PLUCK_NOINLINE void fill(BinWeights& weights, float scale) {
  const auto ratio = static_cast<std::uint32_t>(decay(scale) * 0x1p31F);
  std::uint32_t power = 1U << 31;
  for (std::uint32_t* at = std::end(weights.by_difference); at != weights.by_difference;) {
    *--at = (power + (1U << 8)) >> 9;
    power = static_cast<std::uint32_t>(std::uint64_t{power} * ratio >> 31);
  }
}

template <class T>
PLUCK_ALWAYS_INLINE int peak_of_block(const Byte* first) {
#if PLUCK_HAS_VECTORS
  static_assert(baseline::kVectorBytes == kBlock);
  return baseline::reduce_max(baseline::vload<T>(first));
#else
  int peak = load<T>(first);
  PLUCK_UNROLL(16)
  for (int i = 1; i < kBlock; ++i) peak = greater<int>(peak, load<T>(first + i));
  return peak;
#endif
}

template <class T>
float mean_of_bytes(const Byte* first, std::ptrdiff_t step, int bins, const BinWeights& weights) {
  // A table by stored value, whose start may lie outside the array.
  std::uintptr_t by_value = address_of(weights.by_difference + UINT8_MAX);
  const auto weight = [&](const Byte* bin) {
    return load_at<std::uint32_t>(by_value + 4 * static_cast<std::uintptr_t>(load<T>(bin)));
  };
  Moments sums;
  if (!kPreferSize && bins == kBlock) {
    Byte gathered[kBlock];
    if (step != 1) {
      for (int i = 0; i < kBlock; ++i) gathered[i] = first[i * step];
      first = gathered;
    }
    by_value -= 4 * static_cast<std::uintptr_t>(peak_of_block<T>(first));
    keep_in_register(by_value);
    PLUCK_UNROLL(16)
    for (int i = kBlock - 1; i >= 0; --i) {
      sums.add(weight(first + i));
      // Or GCC loads all the bins first, and runs out of registers.
      __asm__("" : "+r"(first), "+r"(sums.moment));
    }
    return sums.mean();
  }
  int peak = load<T>(first);
  for (int i = 1; i < bins; ++i) peak = greater<int>(peak, load<T>(first + i * step));
  by_value -= 4 * static_cast<std::uintptr_t>(peak);
  for (int i = bins - 1; i >= 0; --i) sums.add(weight(first + i * step));
  return sums.mean();
}

PLUCK_NOINLINE float mean_of_floats(const Scores& logits, const Byte* first, int bins) {
  const auto logit = [&](int i) { return logits.value(first + i * logits.axis[1].step); };
  float peak = bit_cast<float>(kInfinityBits | INT32_MIN);
  for (int i = 0; i < bins; ++i) {
    const float value = logit(i);
    if (!is_nan(value) && value > peak) peak = value;
  }
  Moments sums;
  for (int i = bins - 1; i >= 0; --i) {
    sums.add(static_cast<std::uint32_t>(round_saturated(decay(peak - logit(i)) * kFullWeight)));
  }
  return sums.mean();
}

}  // namespace

std::array<float, 4> mean_bins(const Scores& logits, const Byte* first, int bins,
                               BinWeights& weights) {
  PLUCK_ASSERT(bins >= 1 && bins <= kMostBins);
  const std::ptrdiff_t step = logits.axis[1].step;
  const Dtype dtype = logits.dtype;
  if (dtype_size(dtype) == 1 && weights.by_difference[UINT8_MAX] == 0)
    fill(weights, logits.quantization.scale);
  std::array<float, 4> means;  // NOLINT(*-member-init)
  for (float& mean : means) {
    if (is_built_among<PLUCK_BUILD_I8>(dtype)) {
      mean = mean_of_bytes<std::int8_t>(first, step, bins, weights);
    } else if (is_built_among<PLUCK_BUILD_U8>(dtype)) {
      mean = mean_of_bytes<std::uint8_t>(first, step, bins, weights);
    } else {
      mean = is_built_among<PLUCK_BUILD_I16 | kSingleDtypes>(dtype)
                 ? mean_of_floats(logits, first, bins)
                 : 0;
    }
    first = advanced(first, bins * step);
  }
  return means;
}

}  // namespace pluck::detail
