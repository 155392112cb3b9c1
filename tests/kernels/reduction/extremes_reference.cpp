// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

void evaluate_extreme(Evaluation& e, int direction, bool with_values) {
  const Array& data = e.input(0);
  const bool keepdims = e.flag("keepdims");
  const bool select_last = e.flag("select_last");
  const bool has_axis = e.has("axis");
  const Int axis = has_axis ? resolve_axis(e.integer("axis"), data.rank()) : 0;
  const Lines lines(has_axis ? data.shape : Ints{data.count()}, axis);
  const Ints shape = has_axis ? reduced_shape(data.shape, axis, keepdims)
                              : Ints(keepdims ? data.shape.size() : 0, 1);
  require(lines.length > 0 && e.wants(0), kInvalidArgument);
  Array* values = with_values ? &e.values(0, data.type, shape) : nullptr;
  Array& indices = e.indices(with_values ? 1 : 0, shape, lines.length - 1);
  for (Int line = 0; line < lines.count(); ++line) {
    Int winner = 0;
    Bits best = data.get(lines.index(line, 0));
    for (Int i = 1; i < lines.length; ++i) {
      const Bits value = data.get(lines.index(line, i));
      const bool has_nan = is_nan(data.type, value) || is_nan(data.type, best);
      const int order = compare(data.type, value, best) * (has_nan ? 1 : direction);
      if (order < 0 || (order == 0 && !select_last)) continue;
      winner = i;
      best = value;
    }
    if (values != nullptr) values->set(line, best);
    indices.set_integer(line, winner);
  }
}

void generate_extreme(Generator& g, bool with_values) {
  const Array data = g.random.one_in(4) ? any_data(g) : filled_data(g);
  const Int length = length_along_axis(g, data, data.count());
  g.flags({"keepdims", "select_last"});
  if (with_values) g.output(data.type);
  g.index_output(length - 1, !with_values || !g.random.one_in(3));
}

void evaluate_argmax(Evaluation& e) { evaluate_extreme(e, 1, false); }

void generate_argmax(Generator& g) { generate_extreme(g, false); }

PLUCK_MODEL(argmax)
    .valid_call("data=i8[2,128] axis=1 indices=i8")
    .invalid_argument({"data=i8[2,0]", "data=i8[0] axis=none"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"indices=f32", "indices=i8 data=i8[2,129]", "indices=i8 axis=none"});

void evaluate_argmin(Evaluation& e) { evaluate_extreme(e, -1, false); }

void generate_argmin(Generator& g) { generate_extreme(g, false); }

PLUCK_MODEL(argmin)
    .valid_call("data=i8[2,128] axis=1 indices=i8")
    .invalid_argument({"data=i8[2,0]", "data=i8[0] axis=none"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"indices=f32", "indices=i8 data=i8[2,129]", "indices=i8 axis=none"});

void evaluate_max(Evaluation& e) { evaluate_extreme(e, 1, true); }

void generate_max(Generator& g) { generate_extreme(g, true); }

PLUCK_MODEL(max)
    .valid_call("data=i8[2,128] axis=1 values=i8 indices=i8")
    .invalid_argument({"data=i8[2,0]"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"values=u8", "indices=i8 data=i8[2,129]"});

void evaluate_min(Evaluation& e) { evaluate_extreme(e, -1, true); }

void generate_min(Generator& g) { generate_extreme(g, true); }

PLUCK_MODEL(min)
    .valid_call("data=i8[2,128] axis=1 values=i8 indices=i8")
    .invalid_argument({"data=i8[2,0]"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"values=u8", "indices=i8 data=i8[2,129]"});

}  // namespace
}  // namespace pluck::test
