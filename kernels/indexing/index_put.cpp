// SPDX-License-Identifier: Apache-2.0
#include <pluck/scatter.h>

#include "kernels/indexing/driver/scatter_driver.h"
#include "runtime/broadcast.h"

namespace pluck {

using namespace detail;

namespace {

bool plan(Call& call, ByList& form, const IntList& axes, Scatter& scatter) {
  ShapeBuilder picked;
  return form.plan(call, axes, picked) && scatter.plan(call, picked.get().count(), "values") &&
         call.valid_shape(picked.get(), "values") &&
         broadcasts_to(call, scatter.updates().shape(), picked.get(), "values");
}

}  // namespace

Error index_put_out(KernelContext& ctx, const TensorView& data, const TensorView& values,
                    const TensorList& indices, const IntList& axes, Output out,
                    const ScatterOptions& options) {
  Call call(ctx, "index_put");
  ByList form(data, indices, options);
  Scatter scatter(data, values, options.reduce);
  if (plan(call, form, axes, scatter))
    scatter.check_and_run(call, form, *out, choose_list_move<true>);
  return call.finish();
}

Shape index_put_shape(const TensorView& data, const TensorView& values, const TensorList& indices,
                      const IntList& axes, const ScatterOptions& options) {
  const Error error = index_put_scratch(data, values, indices, axes, options).error;
  return error == Error::ok ? data.shape() : Shape::failed(error);
}

ScratchSize index_put_scratch(const TensorView& data, const TensorView& values,
                              const TensorList& indices, const IntList& axes,
                              const ScatterOptions& options) {
  Query query;
  ByList form(data, indices, options);
  Scatter scatter(data, values, options.reduce);
  plan(query.call(), form, axes, scatter);
  return query.answer(scatter.scratch());
}

}  // namespace pluck
