// The four ways in which indices pick from data. Each serves a read and the write that mirrors it:
//
//   plan   checks the data (input 0), the indices and the attributes, and gives the picked shape;
//   check  judges the indices' values;
//   bind   describes the picked shape, which is not empty, to a job. `indexed` has the data's
//          shape. `plain` has the picked shape, broadcasts to it or, for elements, is larger.
#pragma once

#include "kernels/indexing/indexed.h"

namespace pluck::detail {

PLUCK_ALWAYS_INLINE Indexing indexing_by(const TensorView& indices, int axis, int batch_dims,
                                         IndexPolicy policy) {
  return {{&indices}, axis, {batch_dims}, 1, policy, Survey::clean};
}

// One index for each element: gather_elements, scatter_elements.
struct ByElements {
  PLUCK_ALWAYS_INLINE static bool plan(Call& call, const TensorView& data, Indexing& indexing) {
    const TensorView& indices = *indexing.indices;
    return call.input(data, kData, "data") && call.input(indices, kIndices, "indices") &&
           check_policy(call, indexing.policy) && call.axis(indexing.axis, data.rank()) &&
           fits_inside(call, indices, data, indexing.axis, "indices");
  }
  PLUCK_FAST_INLINE static bool check(Call& call, const TensorView& data, Indexing& indexing) {
    const std::ptrdiff_t limit = axis_size(data, indexing.axis);
    return check_indices(call, *indexing.indices, {&limit, 1}, indexing.policy, indexing.survey);
  }
  static void bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain);

  // Checks that the ranks match, 0-d counting as 1-d, and that `inner` is no larger than `outer` on
  // any axis but `free_axis`.
  static bool fits_inside(Call& call, const TensorView& inner, const TensorView& outer,
                          int free_axis, Name name);
};

// One index for each slice along an axis: gather, scatter_slices.
struct BySlices {
  static bool plan(Call& call, const TensorView& data, Indexing& indexing, ShapeBuilder& picked);
  PLUCK_FAST_INLINE static bool check(Call& call, const TensorView& data, Indexing& indexing) {
    return ByElements::check(call, data, indexing);
  }
  static void bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain);
};

// A tuple for the leading axes of each slice: gather_nd, scatter_nd.
struct ByTuples {
  static bool plan(Call& call, const TensorView& data, Indexing& indexing, ShapeBuilder& picked);
  static bool check(Call& call, const TensorView& data, Indexing& indexing);
  static void bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain);
};

// A tensor of indices for each of several axes: index, index_put.
struct ByList {
  static Indexing indexing_by(const TensorList& list, IndexPolicy policy);
  static bool plan(Call& call, const TensorView& data, const IntList& axes, Indexing& indexing,
                   ShapeBuilder& picked);
  static bool check(Call& call, const TensorView& data, Indexing& indexing);
  static void bind(IndexedJob& job, const TensorView& indexed, const TensorView& plain);
};

}  // namespace pluck::detail
