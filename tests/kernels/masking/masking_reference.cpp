// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/reference/model.h"
#include "tests/reference/slices.h"

namespace pluck::test {
namespace {

void evaluate_nonzero(Evaluation& e) {
  const Array& data = e.input(0);
  const bool columns = e.word("layout", {"rows", "columns"}) == "columns";
  const Int fill = e.integer("fill", -1);
  Ints hits;
  for (Int i = 0, count = data.count(); i < count; ++i) {
    if (is_nonzero(data.type, data.get(i))) hits.push_back(i);
  }
  const Int n = e.integer("size", length_of(hits));
  const Int rank = data.rank();
  require(n >= 0, kInvalidArgument);
  require(is_integer(e.output_type(0)), kInvalidDtype);
  require(!e.has("size") || holds(e.output_type(0), fill), kInvalidDtype);
  Int largest = -1;
  for (const Int size : data.shape) largest = std::max(largest, size - 1);
  Array& out = e.indices(0, columns ? Ints{rank, n} : Ints{n, rank}, largest);
  for (Int i = 0; rank > 0 && i < n; ++i) {
    const Ints at = i < length_of(hits) ? coordinate_of(hits[to_size(i)], data.shape)
                                        : Ints(to_size(rank), fill);
    for (Int axis = 0; axis < rank; ++axis) {
      out.set_integer(columns ? axis * n + i : i * rank + axis, at[to_size(axis)]);
    }
  }
  e.indices(1, {}, data.count()).set_integer(0, length_of(hits));
}

void generate_nonzero(Generator& g) {
  const Type type = g.random.one_in(4) ? Type::boolean : g.data_type();
  const Array data = g.input(g.sparse(type, g.shape()));
  g.word("layout", {"rows", "columns"});
  Int largest = 0;
  for (const Int size : data.shape) largest = std::max(largest, size - 1);
  g.index_output(largest);
  if (g.random.one_in(3)) {
    g.call.set("size", g.random.below(g.random.one_in(2) ? 8 : data.count() + 3));
    if (!is_signed(g.call.outputs[0].type) || g.random.one_in(2)) {
      g.call.set("fill", g.random.below(128));
    }
  }
  g.index_output(data.count(), g.random.one_in(2));
}

PLUCK_MODEL(nonzero)
    .sized_by_data_without("size")
    .valid_call("data=i8[127] indices=i8 count=i8")
    .invalid_argument({"size=-1"})
    .invalid_dtype({"indices=f32", "indices=i8 data=i8[129]", "indices=i8 size=1 fill=128",
                    "indices=i8 size=1 fill=-129", "indices=u8 size=1 fill=-1",
                    "count=i8 data=i8[128]"})
    .accepts({"size=0", "size=1 fill=127", "size=1 fill=-128", "indices=u8 size=1 fill=0"});

void evaluate_masked_select(Evaluation& e) {
  const Array& data = e.input(0);
  const Array& mask = e.mask_input(1);
  const Ints shape = broadcast_shape(data.shape, mask.shape);
  Ints chosen;
  for (Int i = 0, count = element_count(shape); i < count; ++i) {
    if (mask.get(broadcast_index(i, mask.shape, shape)) == 0) continue;
    chosen.push_back(broadcast_index(i, data.shape, shape));
  }
  Slices(e).write(e, chosen);
}

void generate_masked_select(Generator& g) {
  const Type type = g.data_type();
  const Type mask_type = g.mask_type();
  const Ints shape = g.shape();
  g.input(g.data(type, g.shrink(shape)));
  g.input(g.sparse(mask_type, g.shrink(shape)));
  g.output(type);
}

PLUCK_MODEL(masked_select)
    .sized_by_data()
    .valid_call("data=i8[2,3] mask=bool[3] out=i8")
    .shape_mismatch({"mask=bool[2]"})
    .invalid_dtype({"mask=f32[3]", "out=u8"});

void evaluate_compress(Evaluation& e) {
  const Slices slices(e, e.has("axis"));
  const Array& mask = e.mask_input(1);
  require(mask.rank() == 1 && mask.count() <= slices.lines.length, kShapeMismatch);
  Ints chosen;
  for (Int i = 0; i < mask.count(); ++i) {
    if (mask.get(i) != 0) chosen.push_back(i);
  }
  slices.write(e, chosen);
}

void generate_compress(Generator& g) {
  const Array data = any_data(g);
  const Int length = length_along_axis(g, data, data.count());
  const Type mask_type = g.mask_type();
  g.input(g.sparse(mask_type, {g.random.one_in(4) ? g.random.below(length + 1) : length}));
  g.output(data.type);
}

PLUCK_MODEL(compress)
    .sized_by_data()
    .valid_call("data=i8[2,3] mask=bool[3] axis=1 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"mask=bool[4]", "mask=bool[1,3]", "mask=bool[7] axis=none"})
    .invalid_dtype({"mask=f32[3]", "out=u8"})
    .accepts({"mask=bool[6] axis=none"});

void evaluate_masked_scatter(Evaluation& e) {
  const Array& data = e.input(0);
  const Array& mask = e.mask_input(1);
  const Array& source = e.input(2);
  require(source.type == data.type, kInvalidDtype);
  require_broadcast(mask.shape, data.shape);
  Array& out = e.values(0, data.type, data.shape);
  for (Int i = 0, taken = 0, count = out.count(); i < count; ++i) {
    const bool takes = mask.get(broadcast_index(i, mask.shape, data.shape)) != 0;
    require(!takes || taken < source.count(), kShapeMismatch);
    out.set(i, takes ? source.get(taken++) : data.get(i));
  }
}

void generate_masked_scatter(Generator& g) {
  g.output(any_data(g).type);
  const Array data = g.call.inputs[0];
  const Type mask_type = g.mask_type();
  const Array mask = g.input(g.sparse(mask_type, g.shrink(data.shape)));
  Int needed = 0;
  for (Int i = 0, count = data.count(); i < count; ++i) {
    needed += mask.get(broadcast_index(i, mask.shape, data.shape)) != 0 ? 1 : 0;
  }
  const Ints shapes[] = {{needed}, data.shape, {needed / 3 + 1, 3}};
  g.input(g.data(data.type, shapes[g.random.below(3)]));
}

PLUCK_MODEL(masked_scatter)
    .valid_call("data=i8[2,3] mask=bool[3]1 source=i8[6] out=i8")
    .shape_mismatch({"mask=bool[2]", "mask=bool[1,2,3]", "source=i8[5]"})
    .invalid_dtype({"mask=f32[3]", "source=u8[6]", "out=u8"});

void evaluate_unique_consecutive(Evaluation& e) {
  const Slices slices(e);
  Ints firsts;
  Ints counts;
  for (Int i = 0; i < slices.lines.length; ++i) {
    if (i == 0 || slices.compare_slices(i - 1, i) != 0) {
      firsts.push_back(i);
      counts.push_back(0);
    }
    ++counts.back();
  }
  require(e.wants(0), kInvalidArgument);
  slices.write(e, firsts);
  write_indices(e, 1, counts, slices.lines.length);
}

void generate_unique_consecutive(Generator& g) {
  const Array data = any_data(g);
  g.output(data.type);
  g.index_output(data.count(), !g.random.one_in(3));
}

PLUCK_MODEL(unique_consecutive)
    .sized_by_data()
    .valid_call("data=i8[127] values=i8 counts=i8")
    .invalid_dtype({"values=u8", "counts=i8 data=i8[128]"});

}  // namespace
}  // namespace pluck::test
