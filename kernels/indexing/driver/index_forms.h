// The ways in which indices pick from data. Each serves a gather and the scatter that mirrors it:
//
//   plan   checks the data (input 0), the indices and the attributes, which
//          determine the picked shape;
//   check  judges the indices' values;
//   run    gives a job the loops of the picked shape, which is not empty, and runs it. `values` has
//          that shape, broadcasts to it or, for elements, is larger.
#pragma once

#include "kernels/indexing/driver/indexed_job.h"
#include "kernels/indexing/index_check.h"

namespace pluck::detail {

// One index for each element: gather_elements, scatter_elements. The picked shape is the indices'.
struct ByElements : Indexing {
  ByElements(const TensorView& from, const TensorView& by, int along, IndexPolicy rules)
      : Indexing{from, along, rules}, indices(by) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return call.input(data, kData, "data") && call.input(indices, kIndices, "indices") &&
           check_policy(call, policy) && call.axis(axis, data.rank()) &&
           fit_inside(call, data, axis, "indices");
  }
  bool check(Call& call) {
    return check_indices(call, indices, data.shape().begin()[axis], policy, validity);
  }
  PLUCK_FAST_INLINE void run(const KernelContext& ctx, IndexedJob& job,
                             const TensorView& values) const {
    // Whole dense rows, picked along the last axis.
    bool by_rows = !kPreferSize && job.is_dense() && indices.is_dense() &&
                   axis + 1 == indices.rank() && values.count() == indices.count();
    std::ptrdiff_t rows = 1;
    for (int i = 0; by_rows && i < axis; ++i) {
      by_rows = indices.shape()[i] == data.shape()[i];
      rows *= indices.shape()[i];
    }
    if (by_rows) {
      const std::ptrdiff_t columns = indices.shape()[axis];
      return job.run_dense(ctx, indices, rows, axis_size(data, axis) * width_of(data),
                           columns * width_of(indices), columns, width_of(data));
    }
    add_loops(job, values);
    job.run(ctx, indices, 1);
  }

  // Checks that the indices have the rank of `other`, 0-d counting as 1-d, and are no larger on any
  // axis but `free_axis`.
  PLUCK_FAST_INLINE bool fit_inside(Call& call, const TensorView& other, int free_axis,
                                    Name name) const {
    const int rank = indices.rank();
    if (PLUCK_UNLIKELY(rank != other.rank()) && (rank | other.rank()) != 1) {
      return call.fail_rank(name, rank, other.rank());
    }
    int i = 0;
    do {
      if (i != free_axis &&
          !call.size_at_most(axis_size(indices, i), axis_size(other, i), name, i)) {
        return false;
      }
    } while (++i < rank);
    return true;
  }

  const TensorView& indices;

 private:
  void add_loops(IndexedJob& job, const TensorView& values) const;
};

// One index for each slice along an axis (gather, scatter_slices), or a tuple for each slice of the
// leading axes (gather_nd, scatter_nd).
struct BySlices : Indexing {
  BySlices(const TensorView& from, const TensorView& by, int along, int batch, IndexPolicy rules)
      : Indexing{from, along, rules}, indices(by), batch_dims(batch), index_rank(by.rank()) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return call.input(data, kData, "data") && call.input(indices, kIndices, "indices") &&
           check_policy(call, policy) && call.axis(axis, data.rank()) &&
           (batch_dims == 0 || check_batch(call, lesser(axis, index_rank)));
  }
  // Takes the last axis of the indices for tuples, and ignores the axis given.
  bool plan_tuples(Call& call);

  // The picked shape is data[:axis] + indices[batch_dims:index_rank] + data[axis + length:]. A
  // gather builds it, and a scatter only checks that `updates` has it.
  void build_picked(ShapeBuilder& picked) const;
  PLUCK_FAST_INLINE bool is_picked(Call& call, const Shape& updates, Name name) const {
    const int after = axis + index_rank - batch_dims;
    const int shift = axis + length - after;
    const int rank = greater(data.rank(), 1) - shift;
    if (PLUCK_UNLIKELY(rank > kMaxRank))
      return call.fail({Error::invalid_tensor, Cause::too_many_axes}, name, rank, kMaxRank);
    if (!call.same_rank(updates.rank(), rank, name)) return false;
    int i = 0;
    const auto agree_until = [&](int end, const Shape& source, int offset) PLUCK_INLINE_LAMBDA {
      while (i < end && updates[i] == source[i + offset]) ++i;
      return i == end || call.same_size(updates[i], source[i + offset], name, i);
    };
    return agree_until(axis, data.shape(), 0) &&
           agree_until(after, indices.shape(), batch_dims - axis) &&
           agree_until(rank, data.shape(), shift);
  }

  bool check(Call& call) {
    const std::ptrdiff_t* const sizes = data.shape().begin() + axis;
    return length == 1 ? check_indices(call, indices, *sizes, policy, validity)
                       : check_indices(call, indices, {sizes, length}, policy, validity);
  }
  PLUCK_FAST_INLINE void run(const KernelContext& ctx, IndexedJob& job,
                             const TensorView& values) const {
    // Empty data has no strides, and is picked from if the policy skips.
    const std::ptrdiff_t slice = job.table_step(axis);
    if (!kPreferSize && job.is_dense() && indices.is_dense() && batch_dims == 0 && length == 1 &&
        slice != 0) {
      std::ptrdiff_t rows = 1;
      for (int i = 0; i < axis; ++i) rows *= data.shape()[i];
      return job.run_dense(ctx, indices, rows, axis_size(data, axis) * slice, 0, indices.count(),
                           slice);
    }
    add_loops(job, values);
    job.run(ctx, indices, length);
  }

  const TensorView& indices;
  int batch_dims;
  // The axes of the indices before their tuples, and the length of those.
  int index_rank;
  int length = 1;

 private:
  bool check_batch(Call& call, int most_dims) const;
  void add_loops(IndexedJob& job, const TensorView& values) const;
};

// A tensor of indices for each of several axes: index, index_put.
struct ByList : Indexing {
  ByList(const TensorView& from, const TensorList& by, IndexPolicy rules)
      : Indexing{from, 0, rules}, list(by) {}

  bool plan(Call& call, const IntList& given_axes, ShapeBuilder& picked);
  bool check(Call& call);
  PLUCK_FAST_INLINE void run(const KernelContext& ctx, IndexedJob& job,
                             const TensorView& values) const {
    add_loops(job, values);
    if (list.size() == 1) return job.run(ctx, list[0], 1);
    job.run(ctx, decode);
  }

  bool has_axis(int number) const { return (axes >> number & 1U) != 0; }

  const TensorList& list;
  // A bit for each indexed axis.
  std::uint32_t axes = 0;
  // The elements in the shape that the list's tensors broadcast to.
  std::ptrdiff_t common_count = 0;

 private:
  void add_loops(IndexedJob& job, const TensorView& values) const;
  static void decode(const IndexedJob& job, std::ptrdiff_t position, std::ptrdiff_t step,
                     std::ptrdiff_t count, std::ptrdiff_t* tile);
};

}  // namespace pluck::detail
