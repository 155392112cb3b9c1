// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_number(Type type) { return is_integer(type) || is_short_float(type); }
bool is_signed_number(Type type) { return is_signed(type) || is_short_float(type); }

bool is_negative(Type type, Bits x) { return is_signed(type) && (x & sign_bit(type)) != 0; }
Bits magnitude(Type type, Bits x) { return (is_negative(type, x) ? 0 - x : x) & all_ones(type); }

// Calls `combine(type, x, y)` for the bits of each result.
template <class Combine>
Array& evaluate_pairs(Evaluation& e, bool (*suits)(Type), Combine combine) {
  const Array& a = e.input(0);
  const Array& b = e.input(1);
  require(suits(a.type) && a.type == b.type, kInvalidDtype);
  Array& out = e.values(0, a.type, broadcast_shape(a.shape, b.shape));
  for (Int i = 0; i < out.count(); ++i) {
    out.set_computed(i, combine(a.type, a.get(broadcast_index(i, a.shape, out.shape)),
                                b.get(broadcast_index(i, b.shape, out.shape))));
  }
  return out;
}

// Subnormals of f32 and bf16 may count as zero, and either zero may stand for the other.
void allow_flushing(Array& out) {
  if (is_float(out.type)) out.tolerance = 0x1p-126;
}

// f64 has over twice the digits of f32, so rounding to it first changes no basic operation.
double to_single(double value) { return to_real(Type::f32, from_real(Type::f32, value)); }

template <class Operation>
void evaluate_operation(Evaluation& e, bool (*suits)(Type), Operation operation) {
  // Operands below `least` count as zero.
  const auto evaluate_from = [&](double least) -> Array& {
    return evaluate_pairs(e, suits, [&](Type type, Bits x, Bits y) -> Bits {
      if (!is_float(type)) return operation(x, y);
      const auto operand = [&](Bits bits) {
        const double value = to_real(type, bits);
        return std::fabs(value) < least ? std::copysign(0.0, value) : value;
      };
      return from_real(type, to_single(operation(operand(x), operand(y))));
    });
  };
  const Array flushed = is_float(e.input(0).type) ? evaluate_from(0x1p-126) : Array(Type::u8, {0});
  Array& out = evaluate_from(0);
  for (Int i = 0; i < flushed.count(); ++i) {
    if (flushed.get(i) != out.get(i)) out.alternatives.insert({i, flushed.get(i)});
  }
  allow_flushing(out);
}

// A product can magnify a flushed subnormal beyond any tolerance.
Array without_subnormals(Array data) {
  for (Int i = 0; is_float(data.type) && i < data.count(); ++i) {
    if (std::fabs(data.real(i)) < 0x1p-126) data.set(i, data.get(i) & sign_bit(data.type));
  }
  return data;
}

Array unchanged(Array data) { return data; }

// Besides any broadcast, the common ones: a scalar, a row for all rows, and one element for each.
Ints operand_shape(Generator& g, const Ints& shape) {
  if (shape.empty()) return shape;
  const Int last = static_cast<Int>(shape.size()) - 1;
  switch (g.random.below(8)) {
    case 0: return {};
    case 1: return slice(shape, last);
    case 2: return with(shape, last, 1);
    case 3:
    case 4: return g.shrink(shape);
    default: return shape;
  }
}

void generate_pair(Generator& g, Type type, Array (*edit_a)(Array) = unchanged,
                   Array (*edit_b)(Array) = unchanged) {
  const Ints shape = g.shape();
  g.input(edit_a(g.data(type, operand_shape(g, shape))));
  g.input(edit_b(g.data(type, operand_shape(g, shape))));
  g.output(type);
}

void generate_numbers(Generator& g, bool (*suits)(Type)) {
  generate_pair(g, suitable_type(g, suits), without_subnormals, without_subnormals);
}

void evaluate_add(Evaluation& e) {
  evaluate_operation(e, is_number, [](auto x, auto y) { return x + y; });
}
void evaluate_sub(Evaluation& e) {
  evaluate_operation(e, is_number, [](auto x, auto y) { return x - y; });
}
void evaluate_mul(Evaluation& e) {
  evaluate_operation(e, is_number, [](auto x, auto y) { return x * y; });
}
void evaluate_div(Evaluation& e) {
  evaluate_operation(e, is_short_float, [](auto x, auto y) { return x / y; });
}
void evaluate_squared_difference(Evaluation& e) {
  allow_flushing(evaluate_pairs(e, is_short_float, [](Type type, Bits x, Bits y) {
    const double difference = to_single(to_real(type, x) - to_real(type, y));
    return from_real(type, to_single(difference * difference));
  }));
}

void generate_add(Generator& g) { generate_numbers(g, is_number); }
void generate_sub(Generator& g) { generate_numbers(g, is_number); }
void generate_mul(Generator& g) { generate_numbers(g, is_number); }
void generate_div(Generator& g) { generate_numbers(g, is_short_float); }
void generate_squared_difference(Generator& g) { generate_numbers(g, is_short_float); }

KernelModel& with_pair_checks(KernelModel& model, const char* refused) {
  return model.rounds_floats()
      .valid_call("a=f32[3] b=f32[2,1] out=f32")
      .shape_mismatch({"b=f32[2]"})
      .invalid_dtype({"a=f64[3]", refused, "b=f16[3]", "out=i32"});
}

// PLUCK_MODEL(add) would hide the function `add_model`.
#define PLUCK_FLOAT_PAIR_MODEL(kernel, refused)           \
  [[maybe_unused]] const KernelModel& model_of_##kernel = \
      with_pair_checks(add_model(#kernel, evaluate_##kernel, generate_##kernel), refused)

PLUCK_FLOAT_PAIR_MODEL(add, "a=bool[3]");
PLUCK_FLOAT_PAIR_MODEL(sub, "a=bool[3]");
PLUCK_FLOAT_PAIR_MODEL(mul, "a=bool[3]");
PLUCK_FLOAT_PAIR_MODEL(div, "a=i32[3]");
PLUCK_FLOAT_PAIR_MODEL(squared_difference, "a=i8[3]");

// `sign` is 1 for the greater, and -1 for the lesser.
Bits extreme_of(Type type, Bits x, Bits y, int sign) {
  if (is_nan(type, x) || is_nan(type, y)) return is_nan(type, x) ? x : y;
  return sign * compare(type, x, y) >= 0 ? x : y;
}

void evaluate_extreme(Evaluation& e, int sign) {
  allow_flushing(evaluate_pairs(
      e, is_number, [&](Type type, Bits x, Bits y) { return extreme_of(type, x, y, sign); }));
}

void evaluate_minimum(Evaluation& e) { evaluate_extreme(e, -1); }
void evaluate_maximum(Evaluation& e) { evaluate_extreme(e, 1); }
void generate_minimum(Generator& g) { generate_numbers(g, is_number); }
void generate_maximum(Generator& g) { generate_numbers(g, is_number); }

PLUCK_FLOAT_PAIR_MODEL(minimum, "a=bool[3]");
PLUCK_FLOAT_PAIR_MODEL(maximum, "a=bool[3]");

Bits floor_quotient(Type type, Bits x, Bits y) {
  if (y == 0) return 0;
  const Bits whole = magnitude(type, x) / magnitude(type, y);
  if (is_negative(type, x) == is_negative(type, y)) return whole;
  return 0 - whole - (magnitude(type, x) % magnitude(type, y) != 0 ? 1 : 0);
}

void require_divisors(Evaluation& e) {
  const Array& b = e.input(1);
  for (Int i = 0; i < b.count(); ++i) require(b.get(i) != 0, kInvalidArgument);
}

void evaluate_floor_div(Evaluation& e) {
  evaluate_pairs(e, is_integer, floor_quotient);
  require_divisors(e);
}

void evaluate_floor_mod(Evaluation& e) {
  evaluate_pairs(e, is_integer,
                 [](Type type, Bits x, Bits y) { return x - floor_quotient(type, x, y) * y; });
  require_divisors(e);
}

Array without_zeros(Array data) {
  for (Int i = 0; i < data.count(); ++i) {
    if (data.get(i) == 0) data.set(i, all_ones(data.type));
  }
  return data;
}

void generate_floor_div(Generator& g) {
  generate_pair(g, suitable_type(g, is_integer), unchanged, without_zeros);
}
void generate_floor_mod(Generator& g) { generate_floor_div(g); }

#define PLUCK_DIVISION_MODEL(kernel)           \
  PLUCK_MODEL(kernel)                          \
      .valid_call("a=i8[3] b=i8[2,1]1 out=i8") \
      .shape_mismatch({"b=i8[2]1"})            \
      .invalid_dtype({"a=f32[3]", "a=bool[3]", "b=u8[3]1", "out=i16"})

PLUCK_DIVISION_MODEL(floor_div);
PLUCK_DIVISION_MODEL(floor_mod);

Bits bound_of(Evaluation& e, const char* name, Type type, double absent) {
  const double value = e.has(name) ? e.real(name) : absent;
  if (is_float(type)) return from_real(type, value);
  const double end =
      std::ldexp(1, 8 * static_cast<int>(width_of(type)) - (is_signed(type) ? 1 : 0));
  require(!e.has(name) ||
              (value == std::floor(value) && value < end && value >= (is_signed(type) ? -end : 0)),
          kInvalidArgument);
  return saturated(value, type) & all_ones(type);
}

void evaluate_clamp(Evaluation& e) {
  const Array& data = e.input(0);
  const Type type = data.type;
  require(is_number(type), kInvalidDtype);
  const Bits low = bound_of(e, "low", type, -HUGE_VAL);
  const Bits high = bound_of(e, "high", type, HUGE_VAL);
  require(compare(type, low, high) <= 0, kInvalidArgument);
  Array& out = e.values(0, type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    out.set_computed(i, extreme_of(type, extreme_of(type, data.get(i), low, 1), high, -1));
  }
  allow_flushing(out);
}

void generate_clamp(Generator& g) {
  const Type type = suitable_type(g, is_number);
  const Array data = g.input(g.data(type, g.shape()));
  const auto bound = [&] {
    if (data.count() == 0 || g.random.one_in(4)) return g.random.pick<double>({0, 1, 6});
    const double near = data.real(g.random.below(data.count()));
    if (is_float(type)) return std::isnan(near) ? -0.1 : near * g.random.pick<double>({1, 0.7});
    return std::min(near, 0x1p62);
  };
  const double first = bound();
  const double second = bound();
  if (!g.random.one_in(5)) g.call.set_real("low", std::min(first, second));
  if (!g.random.one_in(3)) g.call.set_real("high", std::max(first, second));
  g.output(type);
}

PLUCK_MODEL(clamp)
    .rounds_floats()
    .valid_call("data=i8[2,3] out=i8")
    .accepts({"low=-128 high=127", "low=3 high=3", "low=0 high=-0.0 data=f32[3] out=f32",
              "low=1.0001 high=1 data=f16[3] out=f16", "low=1 high=1e19 data=u64[3] out=u64"})
    .invalid_argument({"low=-129", "high=128", "low=0.5", "high=inf", "low=nan", "low=2 high=1",
                       "low=1 high=-1", "low=-1 data=u8[3] out=u8", "high=nan data=f32[3] out=f32",
                       "low=-1 high=-2 data=f32[3] out=f32"})
    .invalid_dtype({"data=bool[3]", "data=f64[3]", "out=u8"});

void evaluate_abs(Evaluation& e) {
  const Array& data = e.input(0);
  require(is_signed_number(data.type), kInvalidDtype);
  Array& out = e.values(0, data.type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    const Bits x = data.get(i);
    out.set(i, is_float(data.type) ? x & ~sign_bit(data.type) : magnitude(data.type, x));
  }
}

void generate_abs(Generator& g) {
  const Type type = suitable_type(g, is_signed_number);
  g.input(g.data(type, g.shape()));
  g.output(type);
}

PLUCK_MODEL(abs)
    .valid_call("data=i8[2,3] out=i8")
    .invalid_dtype({"data=u8[2,3]", "data=f64[2,3]", "out=i16"});

void evaluate_logical_and(Evaluation& e) {
  evaluate_pairs(e, is_mask, [](Type /*type*/, Bits x, Bits y) { return Bits{x != 0 && y != 0}; });
}

void evaluate_logical_or(Evaluation& e) {
  evaluate_pairs(e, is_mask, [](Type /*type*/, Bits x, Bits y) { return Bits{x != 0 || y != 0}; });
}

void evaluate_logical_not(Evaluation& e) {
  const Array& data = e.mask_input(0);
  Array& out = e.values(0, data.type, data.shape);
  for (Int i = 0; i < data.count(); ++i) out.set(i, Bits{data.get(i) == 0});
}

void generate_logical_and(Generator& g) {
  const Type type = g.mask_type();
  const Ints shape = g.shape();
  g.input(g.sparse(type, operand_shape(g, shape)));
  g.input(g.sparse(type, operand_shape(g, shape)));
  g.output(type);
}
void generate_logical_or(Generator& g) { generate_logical_and(g); }
void generate_logical_not(Generator& g) {
  g.output(g.input(g.sparse(g.mask_type(), g.shape())).type);
}

#define PLUCK_LOGICAL_MODEL(kernel)                 \
  PLUCK_MODEL(kernel)                               \
      .valid_call("a=bool[3] b=bool[2,1] out=bool") \
      .shape_mismatch({"b=bool[2]"})                \
      .invalid_dtype({"a=i16[3]", "b=u8[3]", "out=i8"})

PLUCK_LOGICAL_MODEL(logical_and);
PLUCK_LOGICAL_MODEL(logical_or);
PLUCK_MODEL(logical_not)
    .valid_call("data=bool[2,3] out=bool")
    .invalid_dtype({"data=f32[2,3]", "out=u8"});

}  // namespace
}  // namespace pluck::test
