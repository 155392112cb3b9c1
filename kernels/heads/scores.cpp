// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/scores.h"

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/heads/ordinals.h"
#include "kernels/reduction/load_f32.h"
#include "platform/vector/scalar.h"

namespace pluck::detail {
namespace {

template <class Bits>
float float_of_key(std::uint32_t key, Dtype dtype) {
  constexpr std::uint32_t kZero = kSignBit<Bits>;
  const auto bits = static_cast<Bits>(key >= kZero ? key - kZero : (kZero - key) | kZero);
  return load_as_f32(reinterpret_cast<const Byte*>(&bits), dtype);
}

// The inverse of the sigmoid, within 0.03: the bits of a float are nearly its logarithm.
float rough_logit(float probability) {
  const std::int32_t odds = bits_of(probability / (1 - probability)) & INT32_MAX;
  return to_float(odds - kOneBits) * (0.693147F / 0x1p23F) + 0.03F;
}

// The first key of [low, high) that `passes`, or `high`. It tries `guess` and up to two neighbours,
// and then bisects.
template <class Passes>
PLUCK_ALWAYS_INLINE std::uint32_t first_passing(std::uint32_t low, std::uint32_t high,
                                                std::uint32_t guess, Passes passes) {
  for (int tries = 0; low != high; ++tries) {
    if (tries > 2) guess = low + (high - low) / 2;
    if (passes(guess)) {
      high = guess--;
    } else {
      low = ++guess;
    }
  }
  return low;
}

}  // namespace

bool Scores::reject_quantization(Call& call, Name scale, Name zero_point) const {
  return check_quantization(call, quantization, dtype, scale, zero_point);
}

float Scores::value(const Byte* element) const {
  float number = 0;
  with_ordinals(dtype, [&](auto ordinals) {
    if constexpr (!ordinals.kIsFloat) {
      number = dequantized(ordinals.at(element));
    } else {
      number = dtype == Dtype::f32 ? load<float>(element) : load_as_f32(element, dtype);
    }
  });
  return number;
}

float Scores::score(const Byte* element) const {
  return PLUCK_UNLIKELY(logits) ? sigmoid(value(element)) : value(element);
}

KeyRange Scores::numbers() const {
  KeyRange range;
  with_ordinals(dtype, [&](auto ordinals) {
    range = {ordinals.key_of(ordinals.least()), ordinals.key_of(ordinals.most)};
  });
  return range;
}

// A score never falls as its key rises, so a search finds the first that passes. That inverts the
// sigmoid and the quantization with their very roundings, which the estimate does not.
KeyRange Scores::passing(float threshold) const {
  if (is_built_among<PLUCK_BUILD_F32>(dtype) && !logits) return f32_keys_above(threshold);
  if (is_built_among<kHalfDtypes>(dtype) && !logits) return keys_above(dtype, threshold);
  const auto passes = [&](float number) { return (logits ? sigmoid(number) : number) > threshold; };
  if (is_built_among<kSingleDtypes>(dtype)) {
    const KeyRange range = numbers();
    const auto low = static_cast<std::uint32_t>(range.least);
    return {first_passing(low, static_cast<std::uint32_t>(range.most + 1), low,
                          [&](std::uint32_t key) {
                            return passes(dtype == Dtype::f32
                                              ? float_of_key<std::uint32_t>(key, dtype)
                                              : float_of_key<std::uint16_t>(key, dtype));
                          }),
            range.most};
  }
  const std::int32_t most = dtype == Dtype::i16 ? UINT16_MAX : UINT8_MAX;
  const std::int32_t least = dtype == Dtype::u8 ? 0 : ~(most >> 1);
  const float steps = (logits ? rough_logit(threshold) : threshold) / quantization.scale;
  const std::int32_t guess = truncate_saturated(steps + to_float(quantization.zero_point - least));
  return {first_passing(0, static_cast<std::uint32_t>(most + 1),
                        static_cast<std::uint32_t>(lesser(greater<std::int32_t>(guess, 0), most)),
                        [&](std::uint32_t key) {
                          return passes(dequantized(static_cast<std::int32_t>(key) + least));
                        }),
          static_cast<AnyKey>(most)};
}

}  // namespace pluck::detail
