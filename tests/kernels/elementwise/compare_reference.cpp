// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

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

void evaluate_compare(Evaluation& e) {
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

void generate_compare(Generator& g) {
  const Type type = g.data_type();
  const Ints shape = g.shape();
  const Array a = g.input(g.data(type, g.shrink(shape)));
  Array b = g.data(type, g.shrink(shape));
  for (Int i = 0; i < std::min(a.count(), b.count()); i += 3) b.set(i, a.get(i));
  g.input(b);
  g.call.set("relation", g.random.pick(kRelations));
  g.output(g.mask_type());
}

PLUCK_MODEL(compare)
    .valid_call("a=i8[3] b=i8[2,1] relation=less mask=bool")
    .shape_mismatch({"b=i8[2]"})
    .invalid_dtype({"b=u8[3]", "mask=f32"});

void evaluate_compare_scalar(Evaluation& e) {
  const Array& a = e.input(0);
  const double value = e.real("value");
  const std::string relation = relation_of(e);
  Array& mask = mask_output(e, a.shape);
  for (Int i = 0; i < a.count(); ++i) {
    mask.set(i, relation_holds(relation, order_against(a, i, value), is_nan(a.type, a.get(i))));
  }
}

void generate_compare_scalar(Generator& g) {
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

PLUCK_MODEL(compare_scalar)
    .valid_call("a=i8[3] value=1 relation=less mask=bool")
    .invalid_argument({"value=nan"})
    .invalid_dtype({"mask=f32"});

}  // namespace
}  // namespace pluck::test
