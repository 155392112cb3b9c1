// SPDX-License-Identifier: Apache-2.0
// What the four scatters share: the updates, the reduction, and the copy of the data.
#pragma once

#include "kernels/indexing/driver/index_forms.h"
#include "kernels/indexing/loops/indexed_move.h"
#include "kernels/indexing/loops/indexed_reduce.h"
#include "kernels/layout/strided_copy.h"

namespace pluck::detail {

class Scatter {
 public:
  Scatter(const TensorView& data, const TensorView& updates, Reduce reduce,
          bool include_self = true)
      : data_(data), updates_(updates), reduce_(reduce), include_self_(include_self) {}

  const TensorView& updates() const { return updates_; }

  // After the form's plan: checks the reduction, and all of the updates but their shape. `count` is
  // that of the picked shape.
  PLUCK_FAST_INLINE bool plan(Call& call, std::ptrdiff_t count, Name name) {
    count_ = count;
    return call.input(updates_, exactly(data_.dtype()), name) &&
           (reduce_ < Reduce::mean || for_call(*this).check_mean(call));
  }
  ScratchSize scratch() const;

  // Checks the output, the scratch and the indices' values, then shapes the output and fills it.
  template <class Form>
  PLUCK_ALWAYS_INLINE void check_and_run(Call& call, Form& form, Tensor& out,
                                         IndexedChooser choose = choose_scatter) {
    Byte* counts = nullptr;
    if (!call.output(out, data_.shape(), exactly(data_.dtype()), "out", kFirstInput) ||
        (reduce_ == Reduce::mean && !for_call(*this).take_counts(call, counts)) ||
        !form.check(call)) {
      return;
    }
    set_shape(out, data_.shape());
    if (out.count() == 0) return;
    const KernelContext& ctx = call.context();
    if (out.data() != data_.data()) copy_view(ctx, data_, out);
    if (count_ == 0) return;
    const bool is_one_pass =
        reduce_ == Reduce::replace || (include_self_ && out.dtype() != Dtype::boolean);
    if (reduce_ != Reduce::replace) choose = is_one_pass ? choose_combiner : nullptr;
    if (is_one_pass && reduce_ != Reduce::mean &&
        run_dense(ctx, form, out, updates_, choose, reduce_))
      return;
    for_call<!Form::kHasDeepStack>(*this).run_passes(ctx, for_call<!Form::kHasDeepStack>(form), out,
                                                     choose, counts);
  }

 private:
  // `choose` is that of the only pass, or null if there are several. For `mean`, `counts` is
  // scratch for the number of updates of each element of the data, in row-major order.
  template <class Form>
  PLUCK_ALWAYS_INLINE void run_passes(const KernelContext& ctx, const Form& form, const Tensor& out,
                                      IndexedChooser choose, Byte* counts) const {
    if (choose != nullptr) {
      pass(ctx, form, out, choose);
    } else {
      for (int turn = 0; (choose = reducing_pass(out.dtype(), include_self_, turn)) != nullptr;
           ++turn) {
        pass(ctx, form, out, choose);
      }
    }
    if (reduce_ == Reduce::mean) {
      count_updates(ctx, form, out, counts);
      divide_by_counts(out, counts);
    }
  }

  // The job has a frame of its own, which is gone while the data is copied.
  template <class Form>
  PLUCK_NOINLINE void pass(const KernelContext& ctx, const Form& form, const Tensor& out,
                           IndexedChooser choose) const {
    IndexedJob job(form, out, updates_, choose, true, reduce_);
    form.run(ctx, job, updates_);
  }

  template <class Form>
  PLUCK_NOINLINE void count_updates(const KernelContext& ctx, const Form& form, const Tensor& out,
                                    Byte* counts) const {
    IndexedJob job(form, out, updates_, choose_counter, true);
    std::ptrdiff_t strides[kMaxRank];
    aim_at_counts(job, counts, strides);
    form.run(ctx, job, updates_);
  }

  bool check_mean(Call& call) const;
  Dtype count_dtype() const;
  bool take_counts(Call& call, Byte*& counts) const;
  // Clears the counts, and makes them the job's table, with `strides` as room for theirs.
  void aim_at_counts(IndexedJob& job, Byte* counts, std::ptrdiff_t* strides) const;
  void divide_by_counts(const Tensor& out, const Byte* counts) const;

  const TensorView& data_;
  const TensorView& updates_;
  Reduce reduce_;
  bool include_self_;
  // The elements written.
  std::ptrdiff_t count_ = 0;
};

}  // namespace pluck::detail
