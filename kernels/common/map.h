// SPDX-License-Identifier: Apache-2.0
// The driver of the elementwise kernels: up to three inputs, broadcast, to one output.
//
//  1. The op chooses a loop for its dtypes, once. Most are a `map_loop` of map_loop.h, which makes
//     the vector loop and its tail from a functor.
//  2. `map` merges the axes that all operands allow, and splits the elements among threads.
//  3. It hands the loop the two innermost axes as one block, so a short row costs no call. Short
//     dense rows that share an input, as channels do, are first joined into long ones.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include <initializer_list>

#include "kernels/common/loop.h"
#include "runtime/access.h"

namespace pluck::detail {

inline constexpr int kMapOperands = 4;

// `outer.size` rows of `inner.size` elements, both positive. Operand 0 is the output, and the
// inputs follow; those that a call lacks have steps of 0.
struct MapBlock {
  // Moves to the next turn of `loop`.
  void advance(const LoopOf<kMapOperands>& loop) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < kMapOperands; ++i) address[i] += static_cast<std::uintptr_t>(loop.step[i]);
  }

  std::uintptr_t at(int operand, std::ptrdiff_t row, std::ptrdiff_t column = 0) const {
    return address[operand] +
           static_cast<std::uintptr_t>(row * outer.step[operand] + column * inner.step[operand]);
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

// An input that broadcasts to the output as if it had `trailing_axes` more axes of size 1. A null
// one is left out, and comes last.
struct MapInput {
  MapInput(const TensorView& input, int trailing = 0)  // NOLINT(google-explicit-constructor)
      : view(&input), trailing_axes(trailing) {}
  MapInput(const TensorView* input, int trailing) : view(input), trailing_axes(trailing) {}

  const TensorView* view;
  int trailing_axes;
};

using MapInputs = std::initializer_list<MapInput>;

// Makes rows of the one in `block`, if each input that is smaller than `out` is then the same in
// all rows, or has one element for each.
bool split_into_rows(const Tensor& out, MapInputs inputs, MapBlock& block);

// Most calls are dense rows on one thread, and need no walker. Sets `block` for those, unless
// empty.
PLUCK_FAST_INLINE bool as_one_block(const KernelContext& ctx, const Tensor& out, MapInputs inputs,
                                    MapBlock& block) {
  if (out.count() == 0 || !out.is_dense() || ctx.executor() != nullptr) return false;
  block = one_row(out.count(), address_of(bytes_of(out)), width_of(out), 0, 0);
  bool is_one_row = true;
  PLUCK_UNROLL(3)
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const TensorView* const view = inputs.begin()[i].view;
    if (view == nullptr) continue;
    block.address[1 + i] = address_of(bytes_of(*view));
    if (view->count() == 1) continue;
    if (!view->is_dense()) return false;
    block.inner.step[1 + i] = width_of(*view);
    is_one_row = is_one_row && view->count() == out.count();
  }
  return is_one_row || split_into_rows(out, inputs, block);
}

// Runs such a block, which it overwrites.
void map_block(MapBlock& block, MapLoop loop, const void* parameters);

// `map` for any call. With `by_rows`, the inputs after the first vary along one axis, and blocks
// are turned so that they stay the same along a row.
void map_strided(const KernelContext& ctx, const Tensor& out, MapInputs inputs, MapLoop loop,
                 const void* parameters, bool by_rows = false);

inline bool moves_later_inputs(const LoopOf<kMapOperands>& loop) {
  return (loop.step[2] | loop.step[3]) != 0;
}

// Runs `loop` over every element of `out`, which has its shape and may be empty. Each input is
// exactly `out`, or shares no byte with it.
PLUCK_ALWAYS_INLINE void map(const KernelContext& ctx, const Tensor& out, MapInputs inputs,
                             MapLoop loop, const void* parameters = nullptr) {
  MapBlock block;
  if (!as_one_block(ctx, out, inputs, block)) {
    return map_strided(ctx, out, inputs, loop, parameters);
  }
  block.outer.size == 1 ? loop(block, parameters) : map_block(block, loop, parameters);
}

// Likewise for one input of the shape of `out`, with less set-up.
PLUCK_ALWAYS_INLINE void map(const KernelContext& ctx, const Tensor& out, const TensorView& input,
                             MapLoop loop, const void* parameters = nullptr) {
  if (out.count() == 0 || !out.is_dense() || !input.is_dense() || ctx.executor() != nullptr) {
    return map_strided(ctx, out, {input}, loop, parameters);
  }
  loop(one_row(out.count(), address_of(bytes_of(out)), width_of(out), address_of(bytes_of(input)),
               width_of(input)),
       parameters);
}

}  // namespace pluck::detail
