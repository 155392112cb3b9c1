// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/kernels/indexing/addressing.h"
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

Ints shape_attribute(Evaluation& e) {
  const Ints shape = e.list("shape");
  for (const Int size : shape) require(size >= 0, kInvalidArgument);
  Int product = element_count(shape) == 0 ? 0 : 1;
  for (const Int size : shape) {
    require(!__builtin_mul_overflow(product, size, &product), kInvalidArgument);
  }
  return shape;
}

Ints choose_shape_attribute(Generator& g) {
  Ints shape = g.extra_shape(1, 1, 3);
  if (g.random.one_in(4)) shape[0] = g.random.pick<Int>({255, 256, 65537, 100000, Int{3} << 32});
  if (g.random.one_in(4)) shape = join(Ints(to_size(g.random.below(5)), 2), shape);
  g.call.set("shape", to_text(shape));
  return shape;
}

void evaluate_one_hot(Evaluation& e) {
  const Array& indices = e.index_input(0);
  const Array& values = e.input(1);
  const IndexRule rule(e);
  const Int depth = e.integer("depth");
  const Int axis = resolve_axis(e.integer("axis"), indices.rank() + 1);
  require(depth >= 0, kInvalidArgument);
  require(values.shape == Ints{2}, kShapeMismatch);
  Array& out = e.values(0, values.type,
                        join(slice(indices.shape, 0, axis), {depth}, slice(indices.shape, axis)));
  const Lines lines(out.shape, axis);
  for (Int line = 0; line < indices.count(); ++line) {
    const Int hot = rule.resolve(indices.integer(line), depth);
    for (Int i = 0; i < depth; ++i) out.set(lines.index(line, i), values.get(i == hot));
  }
}

void generate_one_hot(Generator& g) {
  g.choose_index_policy();
  Ints shape = g.shape(1);
  const Int axis = g.axis(static_cast<Int>(shape.size()));
  const Int depth = shape[to_size(axis)];
  g.call.set("depth", depth);
  g.input(g.indices(join(slice(shape, 0, axis), slice(shape, axis + 1)), {depth}));
  g.output(g.input(g.data(g.data_type(), {2})).type);
}

PLUCK_MODEL(one_hot)
    .valid_call("indices=i32[2] values=i8[2] depth=3 axis=0 out=i8")
    .invalid_argument({"depth=-1"})
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"values=i8[3]", "values=i8[1,2]"})
    .invalid_dtype({"indices=f32[2]", "out=u8"})
    .accepts({"axis=1", "depth=0 indices=i32[0]"});

void evaluate_bincount(Evaluation& e) {
  const Array& indices = e.index_input(0);
  const IndexRule rule(e);
  const Int size = e.integer("size");
  require(size >= 0, kInvalidArgument);
  Array& counts = e.indices(0, {size}, indices.count());
  for (Int i = 0, count = indices.count(); i < count; ++i) {
    const Int bin = rule.resolve(indices.integer(i), size);
    if (bin != kSkipped) counts.set(bin, counts.get(bin) + 1);
  }
}

void generate_bincount(Generator& g) {
  g.choose_index_policy();
  const Int size = g.random.one_in(4) ? 256 : g.extra_size(3);
  g.call.set("size", size);
  g.index_output(g.input(g.indices(g.shape(), {size})).count());
}

PLUCK_MODEL(bincount)
    .may_be_serial()
    .valid_call("indices=u8[127] size=3 counts=i8")
    .invalid_argument({"size=-1"})
    .invalid_dtype({"indices=f32[2]", "counts=f32", "counts=i8 indices=u8[128]"});

void evaluate_unravel_index(Evaluation& e) {
  const Array& flat = e.index_input(0);
  const Ints shape = shape_attribute(e);
  Int largest = -1;
  for (const Int size : shape) largest = size - 1 > largest ? size - 1 : largest;
  Array& out = e.indices(0, join(flat.shape, {static_cast<Int>(shape.size())}), largest);
  for (Int i = 0, next = 0; i < flat.count(); ++i) {
    const Int index = flat.integer(i);
    if (index < 0 || index >= element_count(shape)) return e.note_bad_index();
    for (const Int position : coordinate_of(index, shape)) out.set_integer(next++, position);
  }
}

void generate_unravel_index(Generator& g) {
  const Ints shape = choose_shape_attribute(g);
  g.input(g.indices(g.shape(0, kMostRank - 1), {element_count(shape)}));
  g.index_output(*std::max_element(shape.begin(), shape.end()) - 1);
}

PLUCK_MODEL(unravel_index)
    .valid_call("flat=i32[2] shape=2,128 coordinates=i8")
    .invalid_argument({"shape=2,-1", "shape=4294967296,2147483648"})
    .invalid_dtype({"flat=f32[2]", "coordinates=f32", "coordinates=i8 shape=2,129"});

void evaluate_ravel_index(Evaluation& e) {
  const Array& coordinates = e.index_input(0);
  const Ints shape = shape_attribute(e);
  require(coordinates.rank() >= 1 && coordinates.shape.back() == static_cast<Int>(shape.size()),
          kShapeMismatch);
  Array& out =
      e.indices(0, slice(coordinates.shape, 0, coordinates.rank() - 1), element_count(shape) - 1);
  for (Int i = 0, next = 0; i < out.count(); ++i) {
    Ints coordinate;
    for (const Int size : shape) {
      coordinate.push_back(coordinates.integer(next++));
      if (coordinate.back() < 0 || coordinate.back() >= size) return e.note_bad_index();
    }
    out.set_integer(i, index_of(coordinate, shape));
  }
}

void generate_ravel_index(Generator& g) {
  const Ints shape = choose_shape_attribute(g);
  g.input(g.indices(join(g.shape(0, kMostRank - 1), {static_cast<Int>(shape.size())}), shape));
  g.index_output(element_count(shape) - 1);
}

PLUCK_MODEL(ravel_index)
    .valid_call("coordinates=i32[3,2] shape=2,64 flat=i8")
    .invalid_argument({"shape=2,-1", "shape=4294967296,2147483648"})
    .shape_mismatch({"coordinates=i32[]", "coordinates=i32[2,3]"})
    .invalid_dtype({"coordinates=f32[3,2]", "flat=f32", "flat=i8 shape=3,43"});

}  // namespace
}  // namespace pluck::test
