// Random calls of the indexed reads and writes.
#include <algorithm>

#include "tests/reference/generator.h"
#include "tests/reference/kernels.h"

namespace pluck::test::generate {
namespace {

constexpr Int kMostRank = 8;

// Each of these sets the attributes, makes the data input 0, and returns the indices.
struct Indexing {
  std::vector<Array> indices;
  Ints result_shape;
};

// The count as if no axis were empty, since some other tensor of the call may lack that axis.
Int bulk_of(Ints shape) {
  std::replace(shape.begin(), shape.end(), Int{0}, Int{1});
  return element_count(shape);
}

Array indexed_data(Generator& g, Int least_rank) {
  g.choose_index_policy();
  const Type type = g.data_type();
  g.output(type);
  return g.input(g.data(type, g.shape(least_rank)));
}

Indexing by_slices(Generator& g, bool batches) {
  const Array data = indexed_data(g, 0);
  const Ints shape = at_least_1d(data.shape);
  const Int axis = g.axis(data.rank());
  const Int batch_dims = batches && g.random.one_in(3) ? g.random.below(axis + 1) : 0;
  if (batch_dims > 0) g.call.set("batch_dims", batch_dims);
  const Ints picks = g.extra_shape(bulk_of(with(shape, axis, 1)), 0,
                                   kMostRank + 1 - static_cast<Int>(shape.size()));
  return {{g.indices(join(slice(shape, 0, batch_dims), picks), {shape[to_size(axis)]})},
          join(slice(shape, 0, axis), picks, slice(shape, axis + 1))};
}

Indexing by_elements(Generator& g) {
  const Array data = indexed_data(g, 0);
  const Int axis = g.axis(data.rank());
  Ints shape = at_least_1d(data.shape);
  const Int size = shape[to_size(axis)];
  for (Int& other : shape) other = g.random.one_in(5) ? g.random.between(other / 2, other) : other;
  shape = with(shape, axis, g.extra_size(bulk_of(with(shape, axis, 1))));
  if (shape.size() == 1 && g.random.one_in(16)) shape.clear();
  return {{g.indices(shape, {size})}, shape};
}

Indexing by_tuples(Generator& g, bool batches) {
  const Array data = indexed_data(g, 1);
  const Int batch_dims = batches && g.random.one_in(3) ? g.random.below(data.rank()) : 0;
  if (batch_dims > 0) g.call.set("batch_dims", batch_dims);
  const Int length = g.random.between(1, data.rank() - batch_dims);
  const Ints batch = slice(data.shape, 0, batch_dims);
  const Ints rest = slice(data.shape, batch_dims + length);
  const Ints picks =
      g.extra_shape(bulk_of(join(batch, rest)), 0,
                    std::min(kMostRank - data.rank() + length, kMostRank - 1 - batch_dims));
  return {
      {g.indices(join(batch, picks, {length}), slice(data.shape, batch_dims, batch_dims + length))},
      join(batch, picks, rest)};
}

Indexing by_axes(Generator& g) {
  const Array data = indexed_data(g, 1);
  const Int surely = g.random.below(data.rank());
  Ints axes;
  Ints others;
  for (Int axis = 0; axis < data.rank(); ++axis) {
    const bool indexed = axis == surely || g.random.one_in(2);
    (indexed ? axes : others).push_back(indexed ? axis : data.size(axis));
  }
  const Ints picks = g.extra_shape(bulk_of(others), 0, kMostRank - static_cast<Int>(others.size()));
  Indexing indexing;
  Ints common;
  Ints spelled;
  for (const Int axis : axes) {
    indexing.indices.push_back(g.indices(g.shrink(picks), {data.size(axis)}));
    common = broadcast_shape(common, indexing.indices.back().shape);
    spelled.push_back(g.either_end(axis, data.rank()));
  }
  g.call.set("axes", to_text(spelled));
  const Int place = to_size(axes.back() - axes.front() + 1) == axes.size() ? axes.front() : 0;
  indexing.result_shape = join(slice(others, 0, place), common, slice(others, place));
  return indexing;
}

void add_indices(Generator& g, const Indexing& indexing) {
  for (const Array& indices : indexing.indices) g.input(indices);
}

void add_updates(Generator& g, const Ints& shape) {
  const Type type = g.call.inputs[0].type;
  g.word("reduce",
         {"replace", "add", "add", "mul", "min", "max", type == Type::boolean ? "max" : "mean"});
  g.input(g.data(type, shape));
}

void scatter(Generator& g, const Indexing& indexing) {
  add_indices(g, indexing);
  add_updates(g, indexing.result_shape);
}

Ints choose_shape_attribute(Generator& g) {
  Ints shape = g.extra_shape(1, 1, 3);
  if (g.random.one_in(4)) shape[0] = g.random.pick<Int>({255, 256, 65537, 100000, Int{3} << 32});
  if (g.random.one_in(4)) shape = join(Ints(to_size(g.random.below(5)), 2), shape);
  g.call.set("shape", to_text(shape));
  return shape;
}

}  // namespace

void gather(Generator& g) { add_indices(g, by_slices(g, true)); }
void gather_elements(Generator& g) { add_indices(g, by_elements(g)); }
void gather_nd(Generator& g) { add_indices(g, by_tuples(g, true)); }
void index(Generator& g) { add_indices(g, by_axes(g)); }
void scatter_slices(Generator& g) { scatter(g, by_slices(g, false)); }
void scatter_nd(Generator& g) { scatter(g, by_tuples(g, false)); }

void scatter_elements(Generator& g) {
  Indexing indexing = by_elements(g);
  if (indexing.result_shape.size() < 5 && g.random.one_in(4)) {
    for (Int& size : indexing.result_shape) size += g.random.below(2);
  }
  scatter(g, indexing);
  g.flags({"include_self"});
}

void index_put(Generator& g) {
  const Indexing indexing = by_axes(g);
  add_updates(g, g.shrink(indexing.result_shape));
  add_indices(g, indexing);
}

void one_hot(Generator& g) {
  g.choose_index_policy();
  Ints shape = g.shape(1);
  const Int axis = g.axis(static_cast<Int>(shape.size()));
  const Int depth = shape[to_size(axis)];
  g.call.set("depth", depth);
  g.input(g.indices(join(slice(shape, 0, axis), slice(shape, axis + 1)), {depth}));
  g.output(g.input(g.data(g.data_type(), {2})).type);
}

void unravel_index(Generator& g) {
  const Ints shape = choose_shape_attribute(g);
  g.input(g.indices(g.shape(0, kMostRank - 1), {element_count(shape)}));
  g.index_output(*std::max_element(shape.begin(), shape.end()) - 1);
}

void ravel_index(Generator& g) {
  const Ints shape = choose_shape_attribute(g);
  g.input(g.indices(join(g.shape(0, kMostRank - 1), {static_cast<Int>(shape.size())}), shape));
  g.index_output(element_count(shape) - 1);
}

void copy(Generator& g) {
  const Type type = g.data_type();
  g.input(g.data(type, g.shape()));
  g.output(type);
}

void transpose(Generator& g) {
  copy(g);
  const Int rank = g.call.inputs[0].rank();
  Ints perm = g.random.permutation(rank);
  for (Int& axis : perm) axis = g.either_end(axis, rank);
  g.call.set("perm", to_text(perm));
}

void where(Generator& g) {
  const Type type = g.data_type();
  const Ints shape = g.shape();
  const Type mask_type = g.mask_type();
  g.input(g.sparse(mask_type, g.shrink(shape)));
  g.input(g.data(type, g.shrink(shape)));
  g.input(g.data(type, g.shrink(shape)));
  g.output(type);
}

void masked_scatter(Generator& g) {
  copy(g);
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

}  // namespace pluck::test::generate
