#include "kernels/heads/scores.h"

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/to_float.h"
#include "kernels/elementwise/quantization_check.h"

namespace pluck::detail {
namespace {

constexpr std::uint32_t kZeroKey = kSignBit<std::uint32_t>;

// The element that has `key`, exactly, as an f32.
float real_of_key(std::uint32_t key, Dtype dtype) {
  if (dtype != Dtype::f32) return to_float(static_cast<std::int32_t>(key) + least_value(dtype));
  return bit_cast<float>(key >= kZeroKey ? key - kZeroKey : (kZeroKey - key) | kZeroKey);
}

float activated(const Scores& scores, float value) {
  return scores.logits ? sigmoid(value) : value;
}

}  // namespace

bool Scores::read(Call& call, const TensorView& view, int rank, Name name) {
  if (!call.input(view, kScores, name)) return false;
  const int batch_axes = view.rank() - rank;
  if (batch_axes < 0) return call.fail_rank(name, view.rank(), rank);
  for (int i = 0; i < view.rank(); ++i) {
    if (i >= batch_axes) {
      axis[i - batch_axes] = {view.shape()[i], step_of(view, i)};
    } else if (!call.same_size(view.shape()[i], 1, name, i)) {
      return false;
    }
  }
  first = bytes_of(view);
  dtype = view.dtype();
  return !kWideRegisters || view.count() <= INT32_MAX ||
         call.fail(Error::shape_mismatch, name, view.count(), INT32_MAX);
}

bool Scores::quantized_by(Call& call, Quantization given, Name scale, Name zero_point) {
  quantization = given;
  return check_quantization(call, given, dtype, scale, zero_point);
}

float Scores::value(const Byte* element) const {
  return dequantized(real_at(element, dtype), dtype, quantization);
}

float Scores::score(const Byte* element) const { return activated(*this, value(element)); }

// A score never falls as its key rises, so bisection finds the first that passes. That inverts the
// sigmoid and the quantization with their very roundings, which a logarithm would not.
KeyRange Scores::passing(float threshold) const {
  const bool is_float = dtype == Dtype::f32;
  if (is_float && !logits) return keys_above(dtype, threshold);
  const auto most =
      static_cast<std::uint32_t>(is_float ? kZeroKey + kInfinityBits : keys_of_numbers(dtype).most);
  std::uint32_t low = is_float ? kZeroKey - kInfinityBits : 0;
  for (std::uint32_t high = most + 1; low != high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (activated(*this, dequantized(real_of_key(middle, dtype), dtype, quantization)) >
        threshold) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return {low, most};
}

}  // namespace pluck::detail
