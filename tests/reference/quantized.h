// SPDX-License-Identifier: Apache-2.0
// What the references and generators of the conversions and heads share.
#pragma once

#include <string>

#include "tests/reference/model.h"

namespace pluck::test {

inline bool is_short_integer(Type type) { return type >= Type::i8 && type <= Type::u16; }
inline bool is_short_float(Type type) { return is_float(type) && type != Type::f64; }

/// The nearest value of an integer type. `whole` is a whole number or infinite.
Bits saturated(double whole, Type type);

Bits bits_of(float value);
/// An element of any dtype that f32 holds exactly.
float single(const Array& array, Int index);
/// Stores a computed f32; any NaN matches a NaN.
void set_single(Array& array, Int index, float value);

float single(Evaluation& e, const char* name, float fallback);
/// Refuses the call unless `value` is positive, finite and not subnormal.
float require_scale(float value);
/// Refuses the call unless elements of `type` may have this zero point.
Int require_zero_point(Int zero_point, Type type);

/// A tensor, and the attributes `<prefix>scale` and `<prefix>zero_point` that give it its meaning.
struct Quantized {
  Quantized(Evaluation& e, const Array& tensor, const std::string& prefix = "");
  float value(Int index) const;

  const Array& array;
  float scale;
  Int zero_point;
};

/// Sets those attributes, or leaves them out, as suits `type`.
void choose_quantization(Generator& g, Type type, const std::string& prefix = "");
/// Sets a real attribute to one of `choices`, or leaves it out.
void maybe_real(Generator& g, const char* name, std::initializer_list<double> choices);
/// The generator's choice of dtype if it `suits`, else the next one that does.
Type suitable_type(Generator& g, bool (*suits)(Type));

}  // namespace pluck::test
