// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/indexing/addressing.h"
#include "tests/kernels/indexing/random_indexing.h"
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

void read(Evaluation& e, const Addresses& addresses) {
  const Array& data = e.input(0);
  Array& out = e.values(0, data.type, addresses.shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Int source = addresses.flat(i);
    out.set(i, source == kSkipped ? 0 : data.get(source));
  }
}

void evaluate_gather(Evaluation& e) { read(e, address_slices(e, e.integer("batch_dims", 0))); }

void generate_gather(Generator& g) { add_indices(g, by_slices(g, true)); }

PLUCK_MODEL(gather)
    .valid_call("data=i8[2,3] indices=i64[2,1] axis=1 out=i8")
    .invalid_argument({"batch_dims=-1", "batch_dims=2", "batch_dims=1 indices=i64[]"})
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"indices=i64[3,1] batch_dims=1"})
    .invalid_dtype({"indices=f32[1]", "indices=f64[1]", "out=u8"})
    .accepts({"batch_dims=1", "axis=-2"});

void evaluate_gather_elements(Evaluation& e) { read(e, address_elements(e)); }

void generate_gather_elements(Generator& g) { add_indices(g, by_elements(g)); }

PLUCK_MODEL(gather_elements)
    .valid_call("data=i8[2,3] indices=i64[2,1] axis=1 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"indices=i64[2]", "indices=i64[2,1,1]", "indices=i64[3,1]"})
    .invalid_dtype({"indices=f64[2,1]", "out=u8"})
    .accepts({"indices=i64[2,9]"});

void evaluate_gather_nd(Evaluation& e) { read(e, address_tuples(e, e.integer("batch_dims", 0))); }

void generate_gather_nd(Generator& g) { add_indices(g, by_tuples(g, true)); }

PLUCK_MODEL(gather_nd)
    .valid_call("data=i8[2,3] indices=i32[2,1] out=i8")
    .invalid_argument({"batch_dims=-1", "batch_dims=2"})
    .shape_mismatch({"indices=i32[]", "indices=i32[2,0]", "indices=i32[2,3]",
                     "indices=i32[2,2] batch_dims=1", "indices=i32[3,1] batch_dims=1"})
    .invalid_dtype({"indices=bool[2,1]", "out=u8"})
    .accepts({"batch_dims=1", "indices=i32[2,2]"});

void evaluate_index(Evaluation& e) { read(e, address_axes(e, 1)); }

void generate_index(Generator& g) { add_indices(g, by_axes(g)); }

PLUCK_MODEL(index)
    .valid_call("data=i8[2,3] indices=i32[2] more=i32[2] axes=0,1 out=i8")
    .invalid_argument({"axes=0", "axes=1,0", "indices=none more=none"})
    .invalid_axis({"axes=0,2", "axes=-3,1", "axes=1,-1"})
    .shape_mismatch({"indices=i32[3]"})
    .invalid_dtype({"indices=f32[2]", "out=u8"})
    .accepts({"axes=-2,-1", "indices=i32[1]"});

}  // namespace
}  // namespace pluck::test
