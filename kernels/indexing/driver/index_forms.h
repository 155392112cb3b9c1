// SPDX-License-Identifier: Apache-2.0
// The ways in which indices pick from data. Each serves a gather and the scatter that mirrors it:
//
//   plan   checks the data (input 0), the indices and the attributes, which
//          determine the picked shape;
//   check  checks the indices' values;
//   run    gives a job the loops of the picked shape, which is not empty, and runs it. `values` has
//          that shape, broadcasts to it or, for elements, is larger;
//   dense  describes a call of dense tensors as one block, if it can. Merging axes would find the
//          same block, but costs more than a small call's work.
#pragma once

#include "kernels/indexing/driver/indexed_job.h"

namespace pluck::detail {

// What the forms with one tensor of indices share.
struct ByTensor : Indexing {
  // The checks that those along one axis start with. The size-optimized build has one copy of them.
  PLUCK_ALWAYS_INLINE bool plan_axis(Call& call) {
    return kPreferSize ? check_axis_out_of_line(call) : check_axis(call);
  }
  PLUCK_ALWAYS_INLINE bool check_axis(Call& call) {
    return call.input(data, kData, "data") && call.input(indices, kIndices, "indices") &&
           check_policy(call, policy) && call.axis(axis, data.rank());
  }
  bool check_axis_out_of_line(Call& call);

  // For tuples of `length` indices.
  PLUCK_ALWAYS_INLINE bool check(Call& call, int length = 1) {
    IndexValidity found = IndexValidity::in_range;
    const bool ok = check_tuples(call, indices, data.shape().begin() + axis, length, policy,
                                 kPreferSize ? validity : found);
    if (!kPreferSize) validity = found;
    return ok;
  }

  const TensorView& indices;
};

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

// Likewise with one row of indices, which pick whole slices by `axes` axes from `axis` on.
PLUCK_ALWAYS_INLINE void lay_out_slices(IndexedBlock& block, const TensorView& table, int axis,
                                        const TensorView& indices, int length,
                                        std::ptrdiff_t columns, int axes) {
  std::ptrdiff_t rows = 1;
  for (int i = 0; i < axis; ++i) rows *= table.shape()[i];
  const std::ptrdiff_t scale = step_of(table, axis);
  lay_out_rows(block, indices, length, rows, axis_size(table, axis) * scale, 0, columns,
               step_of(table, axis + axes - 1));
  block.tuple_length = static_cast<std::uint8_t>(axes);
  block.scale = scale;
}

template <class Form>
PLUCK_ALWAYS_INLINE bool run_block(const KernelContext& ctx, const Form& form,
                                   const TensorView& table, const TensorView& values,
                                   IndexedChooser choose, Reduce reduce) {
  IndexedBlock block;
  aim_block(block, table, values, reduce);
  set_isa(block, ctx);
  block.plain_limit = PTRDIFF_MAX;
  const IndexedKernel kernel = form.dense(block, table, values) ? choose(block) : nullptr;
  if (kernel != nullptr) kernel(block);
  return kernel != nullptr;
}

// Likewise in a frame of its own.
template <class Form>
PLUCK_NOINLINE bool run_block_out_of_line(const KernelContext& ctx, const Form& form,
                                          const TensorView& table, const TensorView& values,
                                          IndexedChooser choose, Reduce reduce) {
  return run_block(ctx, form, table, values, choose, reduce);
}

// Runs a call by its form's `dense`, if that can describe it and a micro-kernel takes the block.
// The size-optimized build does so only where the other way is through tiles.
template <class Form>
PLUCK_ALWAYS_INLINE bool run_dense(const KernelContext& ctx, const Form& form,
                                   const TensorView& table, const TensorView& values,
                                   IndexedChooser choose, Reduce reduce = Reduce::replace) {
  if ((kPreferSize && !Form::kHasTuples) || form.validity != IndexValidity::in_range ||
      !table.is_dense() || !values.is_dense() || may_split(ctx)) {
    return false;
  }
  if constexpr (Form::kHasDeepStack)
    return run_block_out_of_line(ctx, form, table, values, choose, reduce);
  return run_block(ctx, form, table, values, choose, reduce);
}

// One index for each element: gather_elements, scatter_elements. The picked shape is the indices'.
struct ByElements : ByTensor {
  ByElements(const TensorView& from, const TensorView& by, int along, IndexPolicy rules)
      : ByTensor{{from, along, rules}, by} {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return plan_axis(call) && fit_inside(call, data, axis, "indices");
  }
  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const;
  // Whole rows, picked along the last axis.
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& values) const {
    if (!indices.is_dense() || axis + 1 != indices.rank() || values.count() != indices.count())
      return false;
    std::ptrdiff_t rows = 1;
    for (int i = 0; i < axis; ++i) rows *= indices.shape()[i];
    // None of those sizes is above the table's, so they are all equal if their products are.
    if (rows * axis_size(table, axis) != table.count()) return false;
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
};

// One index for each slice along an axis: gather, scatter_slices.
struct BySlices : ByTensor {
  BySlices(const TensorView& from, const TensorView& by, int along, int batch, IndexPolicy rules)
      : ByTensor{{from, along, rules}, by}, batch_dims(batch), index_rank(by.rank()) {}

  PLUCK_FAST_INLINE bool plan(Call& call) {
    return plan_axis(call) &&
           (batch_dims == 0 || for_call(*this).check_batch(call, lesser(axis, index_rank)));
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
    for (int i = 0; i < rank; ++i) {
      const std::ptrdiff_t size = i >= after  ? data.shape()[i + shift]
                                  : i >= axis ? indices.shape()[i - axis + batch_dims]
                                              : data.shape()[i];
      if (!call.same_size(updates[i], size, name, i)) return false;
    }
    return true;
  }

  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const {
    add_loops(job, values);
    job.run(ctx, indices);
  }
  PLUCK_FAST_INLINE bool dense(IndexedBlock& block, const TensorView& table,
                               const TensorView& /*values*/) const {
    if (!indices.is_dense() || batch_dims != 0 || length > 2) return false;
    lay_out_slices(block, table, axis, indices, length, indices.count() >> (length - 1), length);
    return true;
  }

  int batch_dims;
  // The axes of the indices before their tuples, and the length of those.
  int index_rank;
  int length = 1;

  bool check_batch(Call& call, int most_dims) const;

 protected:
  void add_loops(IndexedJob& job, const TensorView& values) const;
};

// A tuple, along the last axis of the indices, for each slice of the leading axes: gather_nd,
// scatter_nd.
struct ByTuples : BySlices {
  static constexpr bool kHasTuples = true;
  static constexpr bool kHasDeepStack = PLUCK_THUMB1;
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
    return (batch_dims == 0 || for_call(*this).check_batch(call, index_rank)) &&
           call.size_at_least(components, 1, "indices", index_rank) &&
           call.size_at_most(components, data.rank() - batch_dims, "indices", index_rank);
  }
  PLUCK_FAST_INLINE bool check(Call& call) { return ByTensor::check(call, length); }
  void run(const KernelContext& ctx, IndexedJob& job, const TensorView& values) const {
    add_loops(job, values);
    job.run(ctx, indices, length);
  }
};

// A tensor of indices for each of several axes: index, index_put.
struct ByList : Indexing {
  static constexpr bool kHasTuples = true;
  static constexpr bool kHasDeepStack = true;
  ByList(const TensorView& from, const TensorList& by, IndexPolicy rules)
      : Indexing{from, 0, rules}, list(by) {}

  bool plan(Call& call, const IntList& given_axes, ShapeBuilder& picked);
  PLUCK_ALWAYS_INLINE bool check(Call& call) {
    const std::ptrdiff_t* size = data.shape().begin() + axis;
    int i = 0;
    for (std::uint32_t left = axes >> axis; left != 0; left >>= 1, ++size) {
      if ((left & 1U) != 0 && !check_indices(call, list[i++], *size, policy, validity))
        return false;
    }
    return true;
  }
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
    lay_out_slices(block, table, axis, first, 1, common_count, list.size());
    block.component_step =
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
