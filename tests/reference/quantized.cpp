// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/quantized.h"

#include <cmath>
#include <cstring>

namespace pluck::test {

Bits saturated(double whole, Type type) {
  const Bits least = is_signed(type) ? sign_bit(type) : 0;
  if (whole >= to_real(type, largest_integer(type))) return largest_integer(type);
  if (whole <= to_real(type, least)) return least;
  return whole < 0 ? static_cast<Bits>(static_cast<Int>(whole)) : static_cast<Bits>(whole);
}

Bits bits_of(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

float single(const Array& array, Int index) {
  const Bits bits =
      array.type == Type::f32 ? array.get(index) : from_real(Type::f32, array.real(index));
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

void set_single(Array& array, Int index, float value) {
  array.set_computed(index, from_real(array.type, to_real(Type::f32, bits_of(value))));
}

float single(Evaluation& e, const char* name, float fallback) {
  return e.has(name) ? static_cast<float>(e.real(name)) : fallback;
}

float require_scale(float value) {
  require(value > 0 && std::isnormal(value), kInvalidArgument);
  return value;
}

Int require_zero_point(Int zero_point, Type type) {
  require(zero_point == 0 || (is_short_integer(type) && holds(type, zero_point)), kInvalidArgument);
  return zero_point;
}

Quantized::Quantized(Evaluation& e, const Array& tensor, const std::string& prefix)
    : array(tensor),
      scale(require_scale(single(e, (prefix + "scale").c_str(), 1))),
      zero_point(require_zero_point(e.integer((prefix + "zero_point").c_str(), 0), tensor.type)) {
  require(scale == 1 || !is_float(tensor.type), kInvalidArgument);
}

float Quantized::value(Int index) const {
  if (is_float(array.type)) return single(array, index);
  return static_cast<float>(array.integer(index) - zero_point) * scale;
}

void choose_quantization(Generator& g, Type type, const std::string& prefix) {
  if (is_float(type)) return;
  maybe_real(g, (prefix + "scale").c_str(),
             {0.5, 0.1, 0.1, 1.0 / 256, 0.013, 2, 1e-4, 1e-30, 1e36});
  if (!is_short_integer(type) || g.random.one_in(3)) return;
  const Bits bits =
      g.random.one_in(2) ? g.random.bits() : g.random.pick<Bits>({1, 3, sign_bit(type)});
  g.call.set(prefix + "zero_point", to_integer(type, bits & all_ones(type)));
}

void maybe_real(Generator& g, const char* name, std::initializer_list<double> choices) {
  if (!g.random.one_in(3)) g.call.set_real(name, g.random.pick(choices));
}

Type suitable_type(Generator& g, bool (*suits)(Type)) {
  Type type = g.data_type();
  while (!suits(type)) type = static_cast<Type>((static_cast<int>(type) + 5) % kTypeCount);
  return type;
}

}  // namespace pluck::test
