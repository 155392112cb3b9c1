// The references and generators of quantize, dequantize, cast, compare and softmax.
#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_dequantizable(Type type) { return is_short_integer(type) || type == Type::i32; }
bool is_logit(Type type) { return is_short_integer(type) || is_short_float(type); }

// `whole` is a whole number or infinite.
Bits saturated(double whole, Type type) {
  const Bits least = is_signed(type) ? sign_bit(type) : 0;
  if (whole >= to_real(type, largest_integer(type))) return largest_integer(type);
  if (whole <= to_real(type, least)) return least;
  return whole < 0 ? static_cast<Bits>(static_cast<Int>(whole)) : static_cast<Bits>(whole);
}

void requantize(Evaluation& e, bool to_integers, bool per_axis) {
  const Array& data = e.input(0);
  const Type type = e.output_type(0);
  require(to_integers ? is_short_float(data.type) && is_short_integer(type)
                      : is_dequantizable(data.type) && is_short_float(type),
          kInvalidDtype);
  std::vector<float> scales;
  Ints zero_points;
  Int inner = 1;
  if (per_axis) {
    const Lines lines(data.shape, resolve_axis(e.integer("axis"), data.rank()));
    const Array& given = e.input(1);
    const Array zeros = e.input_count() > 2 ? e.index_input(2) : Array(Type::i8, given.shape);
    require(given.type == Type::f32 && width_of(zeros.type) <= 4, kInvalidDtype);
    require(given.shape == Ints{lines.length} && zeros.shape == given.shape, kShapeMismatch);
    for (Int i = 0; i < lines.length; ++i) {
      scales.push_back(single(given, i));
      zero_points.push_back(zeros.integer(i));
    }
    inner = lines.inner;
  } else {
    scales = {single(e, "scale", 1)};
    zero_points = {e.integer("zero_point", 0)};
  }
  Array& out = e.values(0, type, data.shape);
  for (const float scale : scales) require_scale(scale);
  for (const Int zero_point : zero_points) {
    require_zero_point(zero_point, to_integers ? type : data.type);
  }
  for (Int i = 0; i < data.count(); ++i) {
    const std::size_t channel = to_size(i / inner) % scales.size();
    if (to_integers) {
      const double ratio = single(data, i) / scales[channel];
      const double steps = std::isnan(ratio) ? 0 : std::nearbyint(ratio);
      out.set(i, saturated(steps + static_cast<double>(zero_points[channel]), type));
    } else {
      set_single(out, i,
                 static_cast<float>(data.integer(i) - zero_points[channel]) * scales[channel]);
    }
  }
}

void generate_requantize(Generator& g, bool to_integers, bool per_axis) {
  const Type integer = suitable_type(g, to_integers ? is_short_integer : is_dequantizable);
  const Type real = g.random.pick({Type::f32, Type::f32, Type::f16, Type::bf16});
  const Array data = g.input(g.data(to_integers ? real : integer, g.shape()));
  g.output(to_integers ? integer : real);
  if (!per_axis) return choose_quantization(g, integer);
  const Ints length = {Lines(data.shape, g.axis(data.rank())).length};
  Array scales(Type::f32, length);
  Random bulk = g.random.fork();
  for (Int i = 0; i < length[0]; ++i) set_single(scales, i, bulk.pick({1.0F, 0.1F, 0.013F, 3.0F}));
  if (length[0] > 0 && g.random.one_in(12)) {
    set_single(scales, bulk.below(length[0]), bulk.pick({0.0F, -1.0F}));
  }
  g.input(scales);
  if (g.random.one_in(3)) return;
  const Type zero_type = g.random.one_in(6) ? static_cast<Type>(g.random.between(1, 6)) : integer;
  g.input(integer == Type::i32 ? Array(zero_type, length) : g.data(zero_type, length));
}

// Where a double cannot hold the integer, the lost bits make it odd, so that a second rounding is
// right.
double rounded_to_odd(const Array& data, Int i) {
  const bool negative = data.integer(i) < 0;
  Bits magnitude = negative ? 0 - static_cast<Bits>(data.integer(i)) : data.get(i);
  int exponent = 0;
  for (; magnitude >> 53 != 0; ++exponent) magnitude = magnitude >> 1 | (magnitude & 1);
  return std::ldexp(static_cast<double>(magnitude), exponent) * (negative ? -1 : 1);
}

// `order` is negative, zero or positive, and means nothing if `unordered`.
bool relation_holds(const std::string& relation, int order, bool unordered) {
  if (relation == "not_equal") return unordered || order != 0;
  const char* const part = order < 0 ? "less" : order > 0 ? "greater" : "equal";
  return !unordered && relation.find(part) != std::string::npos;
}

constexpr std::initializer_list<const char*> kRelations = {
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal"};

std::string relation_of(Evaluation& e) {
  require(e.has("relation"), kInvalidArgument);
  return e.word("relation", kRelations);
}

Array& mask_output(Evaluation& e, const Ints& shape) {
  require(is_mask(e.output_type(0)), kInvalidDtype);
  return e.values(0, e.output_type(0), shape);
}

int order_against(const Array& a, Int i, double value) {
  if (is_float(a.type)) {
    return compare(Type::f64, from_real(Type::f64, a.real(i)), from_real(Type::f64, value));
  }
  if (a.real(i) != value) return a.real(i) < value ? -1 : 1;
  if (width_of(a.type) < 8) return 0;
  if (value == to_real(a.type, largest_integer(a.type))) return -1;  // That was rounded up.
  return compare(a.type, a.get(i), saturated(value, a.type));
}

}  // namespace

namespace reference {

void quantize(Evaluation& e) { requantize(e, true, false); }
void quantize_per_axis(Evaluation& e) { requantize(e, true, true); }
void dequantize(Evaluation& e) { requantize(e, false, false); }
void dequantize_per_axis(Evaluation& e) { requantize(e, false, true); }

void cast(Evaluation& e) {
  const Array& data = e.input(0);
  const Type type = e.output_type(0);
  Array& out = e.values(0, type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    if (type == Type::boolean) {
      out.set(i, is_nonzero(data.type, data.get(i)) ? 1 : 0);
    } else if (is_float(type)) {
      const bool is_wide = is_integer(data.type) && type != Type::f64;
      out.set_computed(i, from_real(type, is_wide ? rounded_to_odd(data, i) : data.real(i)));
    } else if (is_float(data.type)) {
      out.set(i, is_nan(data.type, data.get(i)) ? 0 : saturated(std::trunc(data.real(i)), type));
    } else {
      out.set(i, data.type == Type::u64 ? data.get(i) : static_cast<Bits>(data.integer(i)));
    }
  }
}

void compare(Evaluation& e) {
  const Array& a = e.input(0);
  const Array& b = e.input(1);
  require(a.type == b.type, kInvalidDtype);
  const std::string relation = relation_of(e);
  Array& mask = mask_output(e, broadcast_shape(a.shape, b.shape));
  for (Int i = 0; i < mask.count(); ++i) {
    const Bits x = a.get(broadcast_index(i, a.shape, mask.shape));
    const Bits y = b.get(broadcast_index(i, b.shape, mask.shape));
    mask.set(i, relation_holds(relation, test::compare(a.type, x, y),
                               is_nan(a.type, x) || is_nan(a.type, y)));
  }
}

void compare_scalar(Evaluation& e) {
  const Array& a = e.input(0);
  const double value = e.real("value");
  const std::string relation = relation_of(e);
  Array& mask = mask_output(e, a.shape);
  for (Int i = 0; i < a.count(); ++i) {
    mask.set(i, relation_holds(relation, order_against(a, i, value), is_nan(a.type, a.get(i))));
  }
}

void softmax(Evaluation& e) {
  const Array& data = e.input(0);
  require(is_logit(data.type), kInvalidDtype);
  const double factor =
      double{Quantized(e, data).scale} / require_scale(single(e, "temperature", 1));
  const Lines lines(data.shape, resolve_axis(e.integer("axis", -1), data.rank()));
  e.output_type(0);
  Array& out = e.values(0, Type::f32, data.shape);
  out.tolerance = 1e-6;
  for (Int line = 0; data.count() > 0 && line < lines.count(); ++line) {
    std::vector<double> weights;
    for (Int i = 0; i < lines.length; ++i) weights.push_back(data.real(lines.index(line, i)));
    const double peak = *std::max_element(weights.begin(), weights.end());
    double total = 0;
    for (double& weight : weights) total += weight = std::exp((weight - peak) * factor);
    for (Int i = 0; i < lines.length; ++i) {
      out.set_computed(lines.index(line, i), from_real(Type::f32, weights[to_size(i)] / total));
    }
  }
}

}  // namespace reference

namespace generate {

void quantize(Generator& g) { generate_requantize(g, true, false); }
void quantize_per_axis(Generator& g) { generate_requantize(g, true, true); }
void dequantize(Generator& g) { generate_requantize(g, false, false); }
void dequantize_per_axis(Generator& g) { generate_requantize(g, false, true); }

void cast(Generator& g) {
  const Type from = g.data_type();
  g.input(g.data(from, g.shape()));
  g.output(g.random.one_in(3) ? Type::f32 : static_cast<Type>(g.random.below(kTypeCount)));
}

void compare(Generator& g) {
  const Type type = g.data_type();
  const Ints shape = g.shape();
  const Array a = g.input(g.data(type, g.shrink(shape)));
  Array b = g.data(type, g.shrink(shape));
  for (Int i = 0; i < std::min(a.count(), b.count()); i += 3) b.set(i, a.get(i));
  g.input(b);
  g.call.set("relation", g.random.pick(kRelations));
  g.output(g.mask_type());
}

void compare_scalar(Generator& g) {
  const Type type = g.data_type();
  const Array a = g.input(g.data(type, g.shape()));
  const double near = a.count() > 0 ? a.real(g.random.below(a.count())) : 0;
  const double value = g.random.pick<double>({near, near, std::nextafter(near, INFINITY),
                                              std::nextafter(near, -INFINITY), near + 0.5,
                                              near - 0.5, -near, 0, 1e300, -1e300, -INFINITY});
  g.call.set_real("value", std::isnan(value) ? 1 : value);
  g.call.set("relation", g.random.pick(kRelations));
  g.output(g.mask_type());
}

void softmax(Generator& g) {
  const Type type = suitable_type(g, is_logit);
  const Array data = g.input(g.data(type, g.shape()));
  choose_quantization(g, type);
  if (g.random.one_in(2)) g.axis(data.rank());
  maybe_real(g, "temperature", {0.7, 2, 50, 1e-3, 1e-30});
  g.output(Type::f32);
}

}  // namespace generate
}  // namespace pluck::test
