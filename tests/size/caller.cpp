// SPDX-License-Identifier: Apache-2.0
// The least that a program does around its kernel calls: it makes a context, a view and room.
// measure.py links this with the kernels that it measures, and with EMPTY for the baseline.
#include <pluck/pluck.h>

#include <cstdint>

extern "C" void entry([[maybe_unused]] std::int8_t* memory, [[maybe_unused]] int rows) {
#ifndef EMPTY
  pluck::KernelContext ctx;
  const pluck::TensorView view(memory, {rows, 4});
  auto room = pluck::Tensor::room(memory, 4);
  __asm__ volatile("" : : "r"(&ctx), "r"(&view), "r"(&room) : "memory");
#endif
}
