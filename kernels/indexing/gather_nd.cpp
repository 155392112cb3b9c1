// SPDX-License-Identifier: Apache-2.0
#include <pluck/gather.h>

#include "kernels/indexing/driver/gather_driver.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, ByTuples& form, ShapeBuilder& picked) {
  if (!form.plan(call)) return false;
  form.build_picked(picked);
  return true;
}

}  // namespace

Error gather_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                    Output out, const GatherOptions& options) {
  Call call(ctx, "gather_nd");
  ByTuples form(data, indices, options.batch_dims, options);
  ShapeBuilder picked;
  if (plan(call, form, picked) && call.output(*out, picked.get(), exactly(data.dtype()), "out") &&
      form.check(call)) {
    set_shape(*out, picked.get());
    gather(ctx, form, *out, choose_tuple_move<false>);
  }
  return call.finish();
}

Shape gather_nd_shape(const TensorView& data, const TensorView& indices,
                      const GatherOptions& options) {
  Query query;
  ShapeBuilder picked;
  ByTuples form(data, indices, options.batch_dims, options);
  plan(query.call(), form, picked);
  return query.answer(picked.get());
}

ScratchSize gather_nd_scratch(const TensorView& data, const TensorView& indices,
                              const GatherOptions& options) {
  return no_scratch(gather_nd_shape(data, indices, options));
}

}  // namespace pluck
