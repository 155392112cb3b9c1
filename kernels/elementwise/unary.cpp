#include "kernels/elementwise/unary.h"

#include "kernels/elementwise/loops/widened_loop.h"

namespace pluck::detail {

Error unary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                Tensor& out, MapLoop loop, const void* parameters) {
  Call call(ctx, kernel);
  if (call.input(data, role, "data") &&
      call.output(out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    set_shape(out, data.shape());
    map(ctx, out, data, loop, parameters);
  }
  return call.finish();
}

Error unary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                        Tensor& out, MapLoop loop, const void* parameters) {
  const WidenedLoop widened(ctx.isa(), data.dtype(), 1, loop, parameters);
  return unary_out(ctx, kernel, role, data, out, widened.loop(), widened.parameters());
}

Shape unary_shape(Role role, const TensorView& data) {
  Query query;
  query.call().input(data, role, "data");
  return query.answer(data.shape());
}

}  // namespace pluck::detail
