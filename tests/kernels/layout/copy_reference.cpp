// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

void evaluate_copy(Evaluation& e) {
  const Array& data = e.input(0);
  e.values(0, data.type, data.shape).bytes = data.bytes;
}

void generate_copy(Generator& g) {
  const Type type = g.data_type();
  g.input(g.data(type, g.shape()));
  g.output(type);
}

PLUCK_MODEL(copy).valid_call("data=i8[2,3] out=i8").invalid_dtype({"out=u8"});

void evaluate_transpose(Evaluation& e) {
  const Array& data = e.input(0);
  Ints perm = e.list("perm");
  require(perm.size() == data.shape.size(), kInvalidArgument);
  Ints shape;
  Ints source(perm.size());
  for (Int& axis : perm) {
    axis = resolve_axis(axis, data.rank());
    require(source[to_size(axis)]++ == 0, kInvalidAxis);
    shape.push_back(data.size(axis));
  }
  Array& out = e.values(0, data.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Ints at = coordinate_of(i, shape);
    for (std::size_t axis = 0; axis < perm.size(); ++axis) source[to_size(perm[axis])] = at[axis];
    out.set(i, data.get(index_of(source, data.shape)));
  }
}

void generate_transpose(Generator& g) {
  g.output(any_data(g).type);
  const Int rank = g.call.inputs[0].rank();
  Ints perm = g.random.permutation(rank);
  for (Int& axis : perm) axis = g.either_end(axis, rank);
  g.call.set("perm", to_text(perm));
}

PLUCK_MODEL(transpose)
    .valid_call("data=i8[2,3] perm=1,0 out=i8")
    .invalid_argument({"perm=0", "perm=0,1,2"})
    .invalid_axis({"perm=0,2", "perm=-3,1", "perm=1,-1"})
    .invalid_dtype({"out=u8"})
    .accepts({"perm=-1,-2"});

}  // namespace
}  // namespace pluck::test
