#include "kernels/heads/scores.h"

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/to_float.h"
#include "kernels/elementwise/loops/convert.h"
#include "kernels/elementwise/quantization_check.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/sigmoid.h"

namespace pluck::detail {
namespace {

template <class Bits>
float float_of_key(std::uint32_t key, Dtype dtype) {
  constexpr std::uint32_t kZero = kSignBit<Bits>;
  const auto bits = static_cast<Bits>(key >= kZero ? key - kZero : (kZero - key) | kZero);
  return load_as_f32(reinterpret_cast<const Byte*>(&bits), dtype);
}

float dequantized(float element, Quantization quantization) {
  return (element - to_float(quantization.zero_point)) * quantization.scale;
}

// What `Scores::value` gives for the element that has `key`.
float value_of_key(std::uint32_t key, Dtype dtype, Quantization quantization) {
  if (dtype == Dtype::f32) return float_of_key<std::uint32_t>(key, dtype);
  if (is_floating(dtype)) return float_of_key<std::uint16_t>(key, dtype);
  return dequantized(to_float(static_cast<std::int32_t>(key) + least_value(dtype)), quantization);
}

// The keys from -inf to +inf.
template <class Bits>
KeyRange keys_of_floats(Dtype dtype) {
  constexpr AnyKey kZero = kSignBit<Bits>;
  return {kZero - infinity_bits<Bits>(dtype), kZero + infinity_bits<Bits>(dtype)};
}

}  // namespace

bool Scores::read(Call& call, const TensorView& view, int rank, Name name, Quantization given,
                  Name scale, Name zero_point) {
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
  if (kWideRegisters && view.count() > INT32_MAX) {
    return call.fail(Error::shape_mismatch, name, view.count(), INT32_MAX);
  }
  first = bytes_of(view);
  dtype = view.dtype();
  quantization = given;
  return check_quantization(call, given, dtype, scale, zero_point);
}

float Scores::value(const Byte* element) const {
  const float stored = load_as_f32(element, dtype);
  return is_floating(dtype) ? stored : dequantized(stored, quantization);
}

float Scores::score(const Byte* element) const {
  return logits ? sigmoid(value(element)) : value(element);
}

// A score never falls as its key rises, so bisection finds the first that passes. That inverts the
// sigmoid and the quantization with their very roundings, which a logarithm would not.
KeyRange Scores::passing(float threshold) const {
  if (is_floating(dtype) && !logits) return keys_above(dtype, threshold);
  KeyRange range = dtype == Dtype::f32  ? keys_of_floats<std::uint32_t>(dtype)
                   : is_floating(dtype) ? keys_of_floats<std::uint16_t>(dtype)
                                        : keys_of_numbers(dtype);
  auto low = static_cast<std::uint32_t>(range.least);
  for (auto high = static_cast<std::uint32_t>(range.most + 1); low != high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    const float real = value_of_key(middle, dtype, quantization);
    if ((logits ? sigmoid(real) : real) > threshold) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return {low, range.most};
}

}  // namespace pluck::detail
