// SPDX-License-Identifier: Apache-2.0
#include <pluck/scatter.h>

#include "kernels/indexing/driver/scatter_driver.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, BySlices& form, Scatter& scatter) {
  const Shape& updates = scatter.updates().shape();
  return form.plan(call) && scatter.plan(call, updates.count(), "updates") &&
         form.is_picked(call, updates, "updates");
}

}  // namespace

Error scatter_slices_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                         const TensorView& updates, int axis, Output out,
                         const ScatterOptions& options) {
  Call call(ctx, "scatter_slices");
  BySlices form(data, indices, axis, 0, options);
  Scatter scatter(data, updates, options.reduce);
  if (plan(call, form, scatter)) scatter.check_and_run(call, form, *out);
  return call.finish();
}

Shape scatter_slices_shape(const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, const ScatterOptions& options) {
  const Error error = scatter_slices_scratch(data, indices, updates, axis, options).error;
  return error == Error::ok ? data.shape() : Shape::failed(error);
}

ScratchSize scatter_slices_scratch(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterOptions& options) {
  Query query;
  BySlices form(data, indices, axis, 0, options);
  Scatter scatter(data, updates, options.reduce);
  plan(query.call(), form, scatter);
  return query.answer(scatter.scratch());
}

}  // namespace pluck
