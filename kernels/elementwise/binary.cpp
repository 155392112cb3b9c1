#include "kernels/elementwise/binary.h"

#include "kernels/elementwise/loops/widened_loop.h"
#include "runtime/broadcast.h"

namespace pluck::detail {

bool plan_binary(Call& call, Role role, const TensorView& a, const TensorView& b, Shape& shape,
                 const BinaryNames& names) {
  if (!call.input(a, role, names.a) || !call.input(b, exactly(a.dtype()), names.b)) return false;
  shape = a.shape();
  return broadcast_with(call, shape, b.shape(), names.b);
}

Error binary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                 const TensorView& b, Tensor& out, MapLoop loop, const void* parameters,
                 const BinaryNames& names) {
  Call call(ctx, kernel);
  Shape shape = Access::uncleared_shape();
  if (plan_binary(call, role, a, b, shape, names) &&
      call.output(out, shape, exactly(a.dtype()), "out", kEitherInput)) {
    set_shape(out, shape);
    map(ctx, out, {a, b}, loop, parameters);
  }
  return call.finish();
}

Error binary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                         const TensorView& b, Tensor& out, MapLoop loop, const void* parameters,
                         const BinaryNames& names) {
  const WidenedLoop widened(ctx.isa(), a.dtype(), 2, loop, parameters);
  return binary_out(ctx, kernel, role, a, b, out, widened.loop(), widened.parameters(), names);
}

Shape binary_shape(Role role, const TensorView& a, const TensorView& b) {
  Query query;
  Shape shape;
  plan_binary(query.call(), role, a, b, shape);
  return query.answer(shape);
}

}  // namespace pluck::detail
