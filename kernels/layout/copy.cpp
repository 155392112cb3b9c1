// SPDX-License-Identifier: Apache-2.0
#include <pluck/copy.h>

#include "kernels/layout/strided_copy.h"
#include "runtime/broadcast.h"
#include "runtime/call.h"

namespace pluck {

using namespace detail;

Error copy_out(KernelContext& ctx, const TensorView& data, Output out) {
  Call call(ctx, "copy");
  const Shape& shape = out->is_room() ? data.shape() : out->shape();
  if (call.input(data, kData, "data") && call.output_dtype(*out, exactly(data.dtype()), "out") &&
      (out->is_room() || broadcasts_to(call, data.shape(), shape, "data")) &&
      call.place(*out, shape, "out")) {
    set_shape(*out, shape);
    copy_view(ctx, data, *out);
  }
  return call.finish();
}

Shape copy_shape(const TensorView& data) { return data.shape(); }

ScratchSize copy_scratch(const TensorView& data) { return no_scratch(data.shape()); }

}  // namespace pluck
