// SPDX-License-Identifier: Apache-2.0
#include <pluck/scatter.h>

#include "kernels/indexing/driver/scatter_driver.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, ByElements& form, Scatter& scatter) {
  return form.plan(call) && scatter.plan(call, form.indices.count(), "updates") &&
         form.fit_inside(call, scatter.updates(), -1, "updates");
}

}  // namespace

Error scatter_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, Output out,
                           const ScatterElementsOptions& options) {
  Call call(ctx, "scatter_elements");
  ByElements form(data, indices, axis, options);
  Scatter scatter(data, updates, options.reduce, options.include_self);
  if (plan(call, form, scatter)) scatter.check_and_run(call, form, *out);
  return call.finish();
}

Shape scatter_elements_shape(const TensorView& data, const TensorView& indices,
                             const TensorView& updates, int axis,
                             const ScatterElementsOptions& options) {
  const Error error = scatter_elements_scratch(data, indices, updates, axis, options).error;
  return error == Error::ok ? data.shape() : Shape::failed(error);
}

ScratchSize scatter_elements_scratch(const TensorView& data, const TensorView& indices,
                                     const TensorView& updates, int axis,
                                     const ScatterElementsOptions& options) {
  Query query;
  ByElements form(data, indices, axis, options);
  Scatter scatter(data, updates, options.reduce, options.include_self);
  plan(query.call(), form, scatter);
  return query.answer(scatter.scratch());
}

}  // namespace pluck
