// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

void evaluate_where(Evaluation& e) {
  const Array& mask = e.mask_input(0);
  const Array& a = e.input(1);
  const Array& b = e.input(2);
  require(a.type == b.type, kInvalidDtype);
  const Ints shape = broadcast_shape(mask.shape, broadcast_shape(a.shape, b.shape));
  Array& out = e.values(0, a.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Array& chosen = mask.get(broadcast_index(i, mask.shape, shape)) != 0 ? a : b;
    out.set(i, chosen.get(broadcast_index(i, chosen.shape, shape)));
  }
}

void generate_where(Generator& g) {
  const Type type = g.data_type();
  const Ints shape = g.shape();
  const Type mask_type = g.mask_type();
  g.input(g.sparse(mask_type, g.shrink(shape)));
  g.input(g.data(type, g.shrink(shape)));
  g.input(g.data(type, g.shrink(shape)));
  g.output(type);
}

PLUCK_MODEL(where)
    .valid_call("mask=bool[3] a=i8[3] b=i8[2,1] out=i8")
    .shape_mismatch({"a=i8[2]", "b=i8[2]"})
    .invalid_dtype({"mask=f32[3]", "b=u8[3]", "out=u8"});

}  // namespace
}  // namespace pluck::test
