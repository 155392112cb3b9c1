// SPDX-License-Identifier: Apache-2.0
// What the four gathers share once they have planned.
#pragma once

#include "kernels/indexing/driver/index_forms.h"
#include "kernels/indexing/loops/indexed_move.h"

namespace pluck::detail {

// The job has a frame of its own, which the checks do not add to.
template <class Form>
PLUCK_NOINLINE void gather_by_job(const KernelContext& ctx, const Form& form, const Tensor& out,
                                  IndexedChooser choose) {
  IndexedJob job(form, form.data, out, choose, false);
  form.run(ctx, job, out);
}

// Fills `out`, which has the picked shape, once the indices are checked.
template <class Form>
PLUCK_ALWAYS_INLINE void gather(const KernelContext& ctx, const Form& form, const Tensor& out,
                                IndexedChooser choose = choose_gather) {
  if (out.count() == 0 || run_dense(ctx, form, form.data, out, choose)) return;
  gather_by_job(ctx, for_call<!Form::kHasDeepStack>(form), out, choose);
}

}  // namespace pluck::detail
