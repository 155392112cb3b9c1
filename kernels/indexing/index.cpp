// SPDX-License-Identifier: Apache-2.0
#include <pluck/gather.h>

#include "kernels/indexing/driver/gather_driver.h"

namespace pluck {

using namespace detail;

Error index_out(KernelContext& ctx, const TensorView& data, const TensorList& indices,
                const IntList& axes, Output out, const IndexOptions& options) {
  Call call(ctx, "index");
  ByList form(data, indices, options);
  ShapeBuilder picked;
  if (form.plan(call, axes, picked) &&
      call.output(*out, picked.get(), exactly(data.dtype()), "out") && form.check(call)) {
    set_shape(*out, picked.get());
    gather(ctx, form, *out, choose_list_move<false>);
  }
  return call.finish();
}

Shape index_shape(const TensorView& data, const TensorList& indices, const IntList& axes,
                  const IndexOptions& options) {
  Query query;
  ShapeBuilder picked;
  ByList(data, indices, options).plan(query.call(), axes, picked);
  return query.answer(picked.get());
}

ScratchSize index_scratch(const TensorView& data, const TensorList& indices, const IntList& axes,
                          const IndexOptions& options) {
  return no_scratch(index_shape(data, indices, axes, options));
}

}  // namespace pluck
