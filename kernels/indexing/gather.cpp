// SPDX-License-Identifier: Apache-2.0
#include <pluck/gather.h>

#include "kernels/indexing/driver/gather_driver.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, BySlices& form, ShapeBuilder& picked) {
  if (!form.plan(call)) return false;
  form.build_picked(picked);
  return true;
}

}  // namespace

Error gather_out(KernelContext& ctx, const TensorView& data, const TensorView& indices, int axis,
                 Output out, const GatherOptions& options) {
  Call call(ctx, "gather");
  BySlices form(data, indices, axis, options.batch_dims, options);
  ShapeBuilder picked;
  if (plan(call, form, picked) && call.output(*out, picked.get(), exactly(data.dtype()), "out") &&
      form.check(call)) {
    set_shape(*out, picked.get());
    gather(ctx, form, *out);
  }
  return call.finish();
}

Shape gather_shape(const TensorView& data, const TensorView& indices, int axis,
                   const GatherOptions& options) {
  Query query;
  ShapeBuilder picked;
  BySlices form(data, indices, axis, options.batch_dims, options);
  plan(query.call(), form, picked);
  return query.answer(picked.get());
}

ScratchSize gather_scratch(const TensorView& data, const TensorView& indices, int axis,
                           const GatherOptions& options) {
  return no_scratch(gather_shape(data, indices, axis, options));
}

}  // namespace pluck
