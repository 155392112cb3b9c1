// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck.h>

#include <cstdint>

#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "pluck's own flags reached its user"
#endif

static bool keeps_the_order() {
  // 1, -0, NaN, 3 and -0, 0, the least subnormal, -1: an order that -ffast-math must not change.
  const std::uint32_t bits[] = {0x3F800000, 0x80000000, 0x7FC00000, 0x40400000,
                                0x80000000, 0x00000000, 0x00000001, 0xBF800000};
  std::int32_t best[2] = {};

  pluck::KernelContext ctx;
  const pluck::TensorView scores({bits, pluck::Dtype::f32, 8}, {2, 4});
  pluck::argmax_out(ctx, scores, /*axis=*/1, pluck::Tensor::room(best));
  return ctx.ok() && best[0] == 2 && best[1] == 2;
}

// These divide by 82 to exact ties, which a multiplication by its reciprocal would miss. There are
// enough of them for a vector loop and its tail.
static bool keeps_the_ties() {
  constexpr int kCount = 123;
  float values[kCount];
  for (int i = 0; i < kCount; ++i) values[i] = static_cast<float>(82 * i + 41);
  std::int8_t even[kCount] = {};
  std::int8_t away[kCount] = {};

  pluck::KernelContext ctx;
  const pluck::TensorView data(values, {kCount});
  pluck::quantize_out(ctx, data, {82, 0}, pluck::Tensor::room(even));
  pluck::quantize_out(ctx, data, {82, 0}, pluck::Tensor::room(away), {pluck::Rounding::half_away});
  bool right = ctx.ok();
  for (int i = 0; i < kCount; ++i) right = right && even[i] == i + i % 2 && away[i] == i + 1;
  return right;
}

int main() { return keeps_the_order() && keeps_the_ties() ? 0 : 1; }
