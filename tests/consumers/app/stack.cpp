// SPDX-License-Identifier: Apache-2.0
// On Cortex-M, a call stays within the library's stack ceiling whatever the caller's build type.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

namespace {

constexpr int kCeilingBytes = 1024;
// The unoptimised caller's own frame, with its views.
constexpr int kCallerBytes = 512;

std::int8_t scores[16 * 64];
std::int32_t found[2 * 16 * 64];

__attribute__((noinline)) void call_kernels(pluck::KernelContext& ctx) {
  const pluck::TensorView data(scores, {16, 64});
  auto indices = pluck::Tensor::room(found);
  pluck::argmax_out(ctx, data, /*axis=*/0, indices);
  pluck::argmax_out(ctx, data, /*axis=*/1, indices);
  pluck::nonzero_out(ctx, data, indices);
}

}  // namespace

int main() {
  for (int i = 0; i < 16 * 64; ++i) scores[i] = static_cast<std::int8_t>(i * 37 % 5);
  pluck::KernelContext ctx;

  constexpr std::uint32_t kPaint = 0xC5A3E719;
  volatile std::uint32_t* top = nullptr;
  __asm__ volatile("mov %0, sp" : "=r"(top) : : "memory");
  int words = 8192;
  for (int i = 1; i <= words; ++i) top[-i] = kPaint;
  call_kernels(ctx);
  while (words > 0 && top[-words] == kPaint) --words;

  std::printf("%d bytes of stack\n", 4 * words);
  return ctx.ok() && 4 * words <= kCeilingBytes + kCallerBytes ? 0 : 1;
}
