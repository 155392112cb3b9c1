// The ways in which indices pick from data. Each serves a gather and the scatter that mirrors it:
//
//   plan   checks the data (input 0), the indices and the attributes, which
//          determine the picked shape;
//   check  judges the indices' values;
//   run    gives a job the loops of the picked shape, which is not empty, and runs it. `values` has
//          that shape, broadcasts to it or, for elements, is larger;
//   dense  describes a call of dense tensors as one block, if it can. Merging axes would find the
//          same block, but costs more than a small call's work.
#pragma once

#include "kernels/indexing/driver/indexed_job.h"
#include "kernels/indexing/index_check.h"

namespace pluck::detail {

// The checks that the forms along one axis start with. The size-first build has one copy of them.
PLUCK_ALWAYS_INLINE bool check_axis_form(Call& call, Indexing& form, const TensorView& indices) {
  return call.input(form.data, kData, "data") && call.input(indices, kIndices, "indices") &&
         check_policy(call, form.policy) && call.axis(form.axis, form.data.rank());
}
bool check_axis_form_apart(Call& call, Indexing& form, const TensorView& indices);
PLUCK_ALWAYS_INLINE bool plan_axis(Call& call, Indexing& form, const TensorView& indices) {
  return kPreferSize ? check_axis_form_apart(call, form, indices)
                     : check_axis_form(call, form, indices);
}

// From each of `rows` tables of `row_bytes`, `columns` tuples of `length` indices pick items of
// `item_bytes`. The rows' indices are `row_step` bytes apart.
PLUCK_ALWAYS_INLINE void lay_out_rows(IndexedBlock& block, const TensorView& indices, int length,
                                      std::ptrdiff_t rows, std::ptrdiff_t row_bytes,
                                      std::ptrdiff_t row_step, std::ptrdiff_t columns,
                                      std::ptrdiff_t item_bytes) {
  block.index = bytes_of(indices);
  block.index_bytes = Access::width(indices);
  block.item_bytes = block.scale = item_bytes;
  block.columns = {columns, {item_bytes, 0, length * width_of(indices)}};
  block.rows = {rows, {columns * item_bytes, row_bytes, row_step}};
}

// Likewise with one list of `columns` indices, or pairs, for whole slices of `table` after `axis`.
PLUCK_ALWAYS_INLINE void lay_out_slices(IndexedBlock& block, const TensorView& table, int axis,
                                        const TensorView& indices, int length,
                                        std::ptrdiff_t columns, bool has_pairs) {
  std::ptrdiff_t rows = 1;
  for (int i = 0; i < axis; ++i) rows *= table.shape()[i];
  const std::ptrdiff_t scale = step_of(table, axis);
  lay_out_rows(block, indices, length, rows, axis_size(table, axis) * scale, 0, columns,
               has_pairs ? step_of(table, axis + 1) : scale);
  block.has_pairs = has_pairs;
  block.scale = scale;
}

// Runs a call by its form's `dense`, if that can describe it and a micro-kernel takes the block.
// The size-first build does so only where the other way is through tiles.
template <class Form>
PLUCK_ALWAYS_INLINE bool run_dense(const KernelContext& ctx, const Form& form,
                                   const TensorView& table, const TensorView& values,
                                   IndexedChooser choose, Reduce reduce = Reduce::replace) {
  if ((kPreferSize && !Form::kMayHavePairs) || form.validity != IndexValidity::in_range ||
      !table.is_dense() || !values.is_dense() || may_split(ctx)) {
    return false;
  }
  IndexedBlock block;
  aim_block(block, table, values, reduce);
  if (!form.dense(block, table, values)) return false;
  if constexpr (kPreferSize) block.plain_limit = PTRDIFF_MAX;
  const IndexedKernel kernel = choose(block);
  if (kernel == nullptr) return false;
  kernel(block);
  return true;
}

// One index for each element: gather_elements, scatter_elements. The picked shape is the indices'.
struct ByElements : Indexing {
  ByElements(const TensorView& from, const TensorView& by, int along, IndexPolicy rules)
      : Indexing{from, along, rules}, indices(by) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return plan_axis(call, *this, indices) && fit_inside(call, data, axis, "indices");
  }
  PLUCK_FAST_INLINE bool check(Call& call) {
    return check_indices(call, indices, axis_size(data, axis), policy, validity);
  }
  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const;
  // Whole rows, picked along the last axis.
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& values) const {
    if (!indices.is_dense() || axis + 1 != indices.rank() || values.count() != indices.count())
      return false;
    std::ptrdiff_t rows = 1;
    for (int i = 0; i < axis; ++i) {
      if (indices.shape()[i] != table.shape()[i]) return false;
      rows *= indices.shape()[i];
    }
    const std::ptrdiff_t columns = indices.shape()[axis];
    lay_out_rows(block, indices, 1, rows, axis_size(table, axis) * width_of(table),
                 columns * width_of(indices), columns, width_of(table));
    // One pick from each row makes one row of picks.
    if (columns == 1) block.columns = block.rows, block.rows.size = 1;
    return true;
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
};

// One index for each slice along an axis: gather, scatter_slices.
struct BySlices : Indexing {
  BySlices(const TensorView& from, const TensorView& by, int along, int batch, IndexPolicy rules)
      : Indexing{from, along, rules}, indices(by), batch_dims(batch), index_rank(by.rank()) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return plan_axis(call, *this, indices) &&
           (batch_dims == 0 || check_batch(call, lesser(axis, index_rank)));
  }

  // The picked shape is data[:axis] + indices[batch_dims:index_rank] + data[axis + length:]. A
  // gather builds it, and a scatter only checks that `updates` has it.
  PLUCK_FAST_INLINE void build_picked(ShapeBuilder& picked) const {
    if (kPreferSize || axis > 0) picked.append(data.shape(), 0, axis);
    picked.append(indices.shape(), batch_dims, index_rank);
    if (axis + length < data.rank()) picked.append(data.shape(), axis + length, data.rank());
  }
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

  PLUCK_FAST_INLINE bool check(Call& call) {
    return check_indices(call, indices, axis_size(data, axis), policy, validity);
  }
  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const {
    add_loops(job, values);
    job.run(ctx, indices);
  }
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& /*values*/) const {
    if (!indices.is_dense() || batch_dims != 0) return false;
    lay_out_slices(block, table, axis, indices, 1, indices.count(), false);
    return true;
  }

  const TensorView& indices;
  int batch_dims;
  // The axes of the indices before their tuples, and the length of those.
  int index_rank;
  int length = 1;

 protected:
  bool check_batch(Call& call, int most_dims) const;
  void add_loops(IndexedJob& job, const TensorView& values) const;
};

// A tuple, along the last axis of the indices, for each slice of the leading axes: gather_nd,
// scatter_nd.
struct ByTuples : BySlices {
  static constexpr bool kMayHavePairs = true;
  ByTuples(const TensorView& from, const TensorView& by, int batch, IndexPolicy rules)
      : BySlices(from, by, batch, batch, rules) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    if (!call.input(data, kData, "data") || !call.input(indices, kIndices, "indices") ||
        !check_policy(call, policy)) {
      return false;
    }
    if (--index_rank < 0) return call.fail_rank("indices", 0, 1);
    const std::ptrdiff_t components = indices.shape()[index_rank];
    length = static_cast<int>(components);
    return (batch_dims == 0 || check_batch(call, index_rank)) &&
           call.size_at_least(components, 1, "indices", index_rank) &&
           call.size_at_most(components, data.rank() - batch_dims, "indices", index_rank);
  }
  PLUCK_FAST_INLINE bool check(Call& call) {
    return check_tuples(call, indices, {data.shape().begin() + axis, length}, policy, validity);
  }
  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const {
    add_loops(job, values);
    job.run(ctx, indices, length);
  }
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& /*values*/) const {
    if (!indices.is_dense() || batch_dims != 0 || length != 2) return false;
    lay_out_slices(block, table, 0, indices, 2, indices.count() >> 1, true);
    block.second_offset = width_of(indices);
    return true;
  }
};

// A tensor of indices for each of several axes: index, index_put.
struct ByList : Indexing {
  static constexpr bool kMayHavePairs = true;
  ByList(const TensorView& from, const TensorList& by, IndexPolicy rules)
      : Indexing{from, 0, rules}, list(by) {}

  bool plan(Call& call, const IntList& given_axes, ShapeBuilder& picked);
  bool check(Call& call);
  PLUCK_FAST_INLINE void run(const KernelContext& ctx, IndexedJob& job,
                             const TensorView& values) const {
    add_loops(job, values);
    if (list.size() == 1) return job.run(ctx, list[0]);
    job.run(ctx, decode);
  }
  // One list, or two alike for adjacent axes.
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& values) const {
    const TensorView& first = list[0];
    const TensorView& last = list[list.size() - 1];
    if (axes >> axis > 3 || values.count() != picked_count || !have_one_shape ||
        !first.is_dense() || !last.is_dense() || width_of(first) != width_of(last)) {
      return false;
    }
    lay_out_slices(block, table, axis, first, 1, common_count, list.size() == 2);
    block.second_offset =
        static_cast<std::ptrdiff_t>(address_of(last.data()) - address_of(first.data()));
    return true;
  }

  bool has_axis(int number) const { return (axes >> number & 1U) != 0; }

  const TensorList& list;
  // A bit for each indexed axis.
  std::uint32_t axes = 0;
  // The elements in the shape that the list's tensors broadcast to, and in the picked one.
  std::ptrdiff_t common_count = 0;
  std::ptrdiff_t picked_count = 0;
  bool have_one_shape = true;

 private:
  bool broadcast(Call& call, ShapeBuilder& picked);
  void add_loops(IndexedJob& job, const TensorView& values) const;
  static void decode(const IndexedJob& job, std::ptrdiff_t position, std::ptrdiff_t step,
                     std::ptrdiff_t count, std::ptrdiff_t* tile);
};

}  // namespace pluck::detail
