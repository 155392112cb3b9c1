#include "kernels/elementwise/unary.h"

namespace pluck::detail {

Error unary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                Tensor& out, MapLoop loop) {
  Call call(ctx, kernel);
  if (call.input(data, role, "data") &&
      call.output(out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    set_shape(out, data.shape());
    map(ctx, out, data, loop);
  }
  return call.finish();
}

Shape unary_shape(Role role, const TensorView& data) {
  Query query;
  query.call().input(data, role, "data");
  return query.answer(data.shape());
}

}  // namespace pluck::detail
