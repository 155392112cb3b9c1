// SPDX-License-Identifier: Apache-2.0
#include <pluck/scatter.h>

#include "kernels/indexing/driver/scatter_driver.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, ByTuples& form, Scatter& scatter) {
  const Shape& updates = scatter.updates().shape();
  return form.plan(call) && scatter.plan(call, updates.count(), "updates") &&
         form.is_picked(call, updates, "updates");
}

}  // namespace

Error scatter_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                     const TensorView& updates, Output out, const ScatterOptions& options) {
  Call call(ctx, "scatter_nd");
  ByTuples form(data, indices, 0, options);
  Scatter scatter(data, updates, options.reduce);
  if (plan(call, form, scatter)) scatter.check_and_run(call, form, *out, choose_tuple_move<true>);
  return call.finish();
}

Shape scatter_nd_shape(const TensorView& data, const TensorView& indices, const TensorView& updates,
                       const ScatterOptions& options) {
  const Error error = scatter_nd_scratch(data, indices, updates, options).error;
  return error == Error::ok ? data.shape() : Shape::failed(error);
}

ScratchSize scatter_nd_scratch(const TensorView& data, const TensorView& indices,
                               const TensorView& updates, const ScatterOptions& options) {
  Query query;
  ByTuples form(data, indices, 0, options);
  Scatter scatter(data, updates, options.reduce);
  plan(query.call(), form, scatter);
  return query.answer(scatter.scratch());
}

}  // namespace pluck
