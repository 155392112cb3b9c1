// SPDX-License-Identifier: Apache-2.0
#include <pluck/gather.h>

#include "kernels/indexing/driver/gather_driver.h"

namespace pluck {

using namespace detail;

Error gather_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                          int axis, Output out, const IndexOptions& options) {
  Call call(ctx, "gather_elements");
  ByElements form(data, indices, axis, options);
  if (form.plan(call) && call.output(*out, indices.shape(), exactly(data.dtype()), "out") &&
      form.check(call)) {
    set_shape(*out, indices.shape());
    gather(ctx, form, *out);
  }
  return call.finish();
}

Shape gather_elements_shape(const TensorView& data, const TensorView& indices, int axis,
                            const IndexOptions& options) {
  Query query;
  ByElements(data, indices, axis, options).plan(query.call());
  return query.answer(indices.shape());
}

ScratchSize gather_elements_scratch(const TensorView& data, const TensorView& indices, int axis,
                                    const IndexOptions& options) {
  return no_scratch(gather_elements_shape(data, indices, axis, options));
}

}  // namespace pluck
