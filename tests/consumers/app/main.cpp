#include <pluck/pluck.h>

#include <cstdint>

#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "pluck's own flags reached its user"
#endif

int main() {
  // 1, -0, NaN, 3 and -0, 0, the least subnormal, -1: an order that -ffast-math must not change.
  const std::uint32_t bits[] = {0x3F800000, 0x80000000, 0x7FC00000, 0x40400000,
                                0x80000000, 0x00000000, 0x00000001, 0xBF800000};
  std::int32_t best[2] = {};

  pluck::KernelContext ctx;
  const pluck::TensorView scores({bits, pluck::Dtype::f32, 8}, {2, 4});
  pluck::argmax_out(ctx, scores, /*axis=*/1, pluck::Tensor::room(best));
  return ctx.ok() && best[0] == 2 && best[1] == 2 ? 0 : 1;
}
