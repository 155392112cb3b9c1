// The driver of the elementwise kernels: up to three inputs, broadcast, to one output.
//
//  1. The op chooses a loop for its dtypes, once. Most are a `map_loop` of map_loop.h, which makes
//     the vector loop and its tail from a functor.
//  2. `map` merges the axes that all operands allow, and splits the elements among threads.
//  3. It hands the loop the two innermost axes as one block, so a short row costs no call.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include <initializer_list>

#include "kernels/common/loop.h"
#include "platform/compiler.h"

namespace pluck::detail {

inline constexpr int kMapOperands = 4;

// `outer.size` rows of `inner.size` elements, both positive. Operand 0 is the output, and the
// inputs follow; those that a call lacks have steps of 0.
struct MapBlock {
  // Moves to the next turn of `loop`.
  void advance(const LoopOf<kMapOperands>& loop) {
    for (int i = 0; i < kMapOperands; ++i) address[i] += static_cast<std::uintptr_t>(loop.step[i]);
  }

  std::uintptr_t address[kMapOperands];
  LoopOf<kMapOperands> inner;
  LoopOf<kMapOperands> outer;
};

// A block of `count` elements of an output and one input.
inline MapBlock one_row(std::ptrdiff_t count, std::uintptr_t to, std::ptrdiff_t to_step,
                        std::uintptr_t from, std::ptrdiff_t from_step) {
  MapBlock row;
  row.address[0] = to;
  row.address[1] = from;
  row.address[2] = row.address[3] = 0;
  row.inner = {count, {to_step, from_step, 0, 0}};
  row.outer = {1, {0, 0, 0, 0}};
  return row;
}

using MapLoop = void (*)(const MapBlock& block, const void* parameters);

// An input that broadcasts to the output as if it had `trailing_axes` more axes of size 1.
struct MapInput {
  MapInput(const TensorView& input, int trailing = 0)  // NOLINT(google-explicit-constructor)
      : view(&input), trailing_axes(trailing) {}

  const TensorView* view;
  int trailing_axes;
};

// Runs `loop` over every element of `out`, which has its shape and may be empty. Each input is
// exactly `out`, or shares no byte with it.
void map(const KernelContext& ctx, const Tensor& out, std::initializer_list<MapInput> inputs,
         MapLoop loop, const void* parameters = nullptr);

}  // namespace pluck::detail
