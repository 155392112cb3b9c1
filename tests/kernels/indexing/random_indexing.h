// SPDX-License-Identifier: Apache-2.0
// Random indices for the four ways to index a tensor.
#pragma once

#include <algorithm>

#include "tests/reference/generator.h"

namespace pluck::test {

/// Each `by_` function sets the attributes, makes the data input 0, and returns this.
struct Indexing {
  std::vector<Array> indices;
  Ints result_shape;
};

/// The count as if no axis were empty, since some other tensor of the call may lack that axis.
inline Int bulk_of(Ints shape) {
  std::replace(shape.begin(), shape.end(), Int{0}, Int{1});
  return element_count(shape);
}

inline Array indexed_data(Generator& g, Int least_rank) {
  g.choose_index_policy();
  const Type type = g.data_type();
  g.output(type);
  return g.input(g.data(type, g.shape(least_rank)));
}

inline Indexing by_slices(Generator& g, bool batches) {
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

inline Indexing by_elements(Generator& g) {
  const Array data = indexed_data(g, 0);
  const Int axis = g.axis(data.rank());
  Ints shape = at_least_1d(data.shape);
  const Int size = shape[to_size(axis)];
  for (Int& other : shape) other = g.random.one_in(5) ? g.random.between(other / 2, other) : other;
  shape = with(shape, axis, g.extra_size(bulk_of(with(shape, axis, 1))));
  if (shape.size() == 1 && g.random.one_in(16)) shape.clear();
  return {{g.indices(shape, {size})}, shape};
}

inline Indexing by_tuples(Generator& g, bool batches) {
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

inline Indexing by_axes(Generator& g) {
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

inline void add_indices(Generator& g, const Indexing& indexing) {
  for (const Array& indices : indexing.indices) g.input(indices);
}

}  // namespace pluck::test
