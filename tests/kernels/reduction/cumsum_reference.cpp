// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

void evaluate_cumsum(Evaluation& e) {
  const Array& data = e.input(0);
  const Lines lines(data.shape, resolve_axis(e.integer("axis"), data.rank()));
  const bool exclusive = e.flag("exclusive");
  const bool reverse = e.flag("reverse");
  const bool floats = is_float(data.type);
  const Type sum_type = data.type == Type::f64 ? Type::f64 : Type::f32;
  Array& out = floats ? e.values(0, data.type, data.shape) : e.indices(0, data.shape, 0);
  for (Int line = 0; line < lines.count(); ++line) {
    Bits sum = 0;
    for (Int step = 0; step < lines.length; ++step) {
      const Int i = lines.index(line, reverse ? lines.length - 1 - step : step);
      const Bits before = sum;
      if (floats) {
        sum = from_real(sum_type, to_real(sum_type, sum) + data.real(i));
      } else {
        sum += data.type == Type::u64 ? data.get(i) : static_cast<Bits>(data.integer(i));
      }
      const Bits shown = exclusive ? before : sum;
      out.set_computed(i, floats ? from_real(data.type, to_real(sum_type, shown)) : shown);
    }
  }
}

void generate_cumsum(Generator& g) {
  const Array data = any_data(g);
  g.axis(data.rank());
  g.flags({"exclusive", "reverse"});
  const bool same = is_float(data.type) || (is_integer(data.type) && g.random.one_in(2));
  g.output(same ? data.type : g.integer_type());
}

PLUCK_MODEL(cumsum)
    .rounds_floats()
    .valid_call("data=f32[2,3] axis=1 out=f32")
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"out=i32"});

}  // namespace
}  // namespace pluck::test
