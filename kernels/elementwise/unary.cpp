// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/unary.h"

namespace pluck::detail {
namespace {

PLUCK_FAST_INLINE bool check_unary(Call& call, Role role, const TensorView& data, Tensor& out) {
  if (!call.input(data, role, "data") ||
      !call.output(out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    return false;
  }
  set_shape(out, data.shape());
  return true;
}

}  // namespace

Error unary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                Tensor& out, MapLoop loop, const void* parameters) {
  Call call(ctx, kernel);
  if (check_unary(call, role, data, out)) map(ctx, out, data, loop, parameters);
  return call.finish();
}

Error unary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& data,
                        Tensor& out, MapLoop loop, const void* parameters) {
  Call call(ctx, kernel);
  if (check_unary(call, role, data, out)) map_widened(ctx, out, data, loop, parameters);
  return call.finish();
}

void map_widened(const KernelContext& ctx, const Tensor& out, const TensorView& data, MapLoop loop,
                 const void* parameters) {
  if (is_built_among<kHalfDtypes>(out.dtype()))
    return map_halves(ctx, out, data, nullptr, loop, parameters);
  map(ctx, out, data, loop, parameters);
}

Shape unary_shape(Role role, const TensorView& data) {
  Query query;
  query.call().input(data, role, "data");
  return query.answer(data.shape());
}

}  // namespace pluck::detail
