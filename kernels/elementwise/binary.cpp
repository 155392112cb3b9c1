// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/binary.h"

#include "kernels/elementwise/loops/spread_rows.h"
#include "runtime/broadcast.h"

namespace pluck::detail {
namespace {

PLUCK_FAST_INLINE bool place_result(Call& call, const TensorView& a, const TensorView& b,
                                    const Shape& shape, Tensor& out) {
  const bool is_apart = !kPreferSize && out.data() != a.data() && out.data() != b.data();
  if (!call.output(out, shape, exactly(a.dtype()), "out", is_apart ? 0 : kEitherInput))
    return false;
  set_shape(out, shape);
  return true;
}

// Most results have the shape of the first input, which then needs no copy.
PLUCK_ALWAYS_INLINE bool covers(const Shape& shape, const Shape& other) {
  if (other.rank() > shape.rank()) return false;
  const std::ptrdiff_t* size = shape.end() - other.rank();
  for (const std::ptrdiff_t other_size : other) {
    if (other_size != *size++ && other_size != 1) return false;
  }
  return true;
}

// Its frame is gone before the loops run.
PLUCK_NOINLINE bool place_broadcast(Call& call, const TensorView& a, const TensorView& b,
                                    Tensor& out, Name name) {
  Shape shape = a.shape();
  return broadcast_with(call, shape, b.shape(), name) && place_result(call, a, b, shape, out);
}

PLUCK_FAST_INLINE bool place_any(Call& call, const TensorView& a, const TensorView& b, Tensor& out,
                                 Name name) {
  return !kPreferSize && covers(a.shape(), b.shape()) ? place_result(call, a, b, a.shape(), out)
                                                      : place_broadcast(call, a, b, out, name);
}

PLUCK_FAST_INLINE bool check_binary(Call& call, Role role, const TensorView& a, const TensorView& b,
                                    Tensor& out, const BinaryNames& names) {
  return check_binary_inputs(call, role, a, b, names) && place_any(call, a, b, out, names.b);
}

// Likewise, its frame does not lie under those of `map_strided`.
PLUCK_NOINLINE bool map_dense_pair(const KernelContext& ctx, const Tensor& out, const TensorView& a,
                                   const TensorView& b, MapLoop loop, const void* parameters) {
  MapBlock block;
  if (!as_one_block(ctx, out, {a, b}, block)) return false;
  if (block.outer.size == 1) {
    loop(block, parameters);
  } else if (const int operand = operand_to_spread(block)) {
    spread_rows(block, operand, loop, parameters);
  } else {
    map_block(block, loop, parameters);
  }
  return true;
}

}  // namespace

bool plan_binary(Call& call, Role role, const TensorView& a, const TensorView& b, Shape& shape,
                 const BinaryNames& names) {
  if (!check_binary_inputs(call, role, a, b, names)) return false;
  shape = a.shape();
  return (!kPreferSize && covers(shape, b.shape())) ||
         broadcast_with(call, shape, b.shape(), names.b);
}

bool place_binary(Call& call, const TensorView& a, const TensorView& b, Tensor& out, Name b_name) {
  return place_any(call, a, b, out, b_name);
}

void map_pair(const KernelContext& ctx, const Tensor& out, const TensorView& a, const TensorView& b,
              MapLoop loop, const void* parameters) {
  if (!map_dense_pair(ctx, out, a, b, loop, parameters))
    map_strided(ctx, out, {a, b}, loop, parameters);
}

Error binary_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                 const TensorView& b, Tensor& out, MapLoop loop, const void* parameters,
                 const BinaryNames& names) {
  Call call(ctx, kernel);
  if (check_binary(call, role, a, b, out, names)) map_pair(ctx, out, a, b, loop, parameters);
  return call.finish();
}

Error binary_widened_out(KernelContext& ctx, const char* kernel, Role role, const TensorView& a,
                         const TensorView& b, Tensor& out, MapLoop loop, const void* parameters,
                         const BinaryNames& names) {
  Call call(ctx, kernel);
  if (check_binary(call, role, a, b, out, names)) map_widened(ctx, out, a, b, loop, parameters);
  return call.finish();
}

Shape binary_shape(Role role, const TensorView& a, const TensorView& b) {
  Query query;
  Shape shape;
  plan_binary(query.call(), role, a, b, shape);
  return query.answer(shape);
}

}  // namespace pluck::detail
