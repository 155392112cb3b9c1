// SPDX-License-Identifier: Apache-2.0
// The micro-kernels of pooling: a two-dimensional block of windows that all have one shape.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "kernels/spatial/loops/image_loop.h"

namespace pluck::detail {

// The elements of a window along one axis, without its padding.
struct Taps {
  std::ptrdiff_t count;
  std::ptrdiff_t step;
};

// A window along one axis only is a single row.
struct Window {
  Taps rows;
  Taps columns;
  Dtype dtype;

  std::ptrdiff_t count() const { return rows.count * columns.count; }
};

struct PoolBlock : ImageBlock {
  Window window;
};

using PoolLoop = void (*)(const PoolBlock& block);

struct PoolKernel {
  PoolLoop loop;
  // The windows that each turn takes. They start at adjacent elements, and give adjacent results.
  std::int16_t lanes;
  // Whether its inner loop must be the one along those.
  bool is_packed;
};

// The best micro-kernel of at most `adjacent` lanes. `address_bits` is the OR of the block's
// addresses, and of its steps except that between the lanes.
using ChoosePoolKernel = PoolKernel (*)(Isa isa, const Window& window, std::ptrdiff_t adjacent,
                                        std::uintptr_t address_bits);

PoolKernel choose_max_kernel(Isa isa, const Window& window, std::ptrdiff_t adjacent,
                             std::uintptr_t address_bits);
PoolKernel choose_mean_kernel(Isa isa, const Window& window, std::ptrdiff_t adjacent,
                              std::uintptr_t address_bits);

}  // namespace pluck::detail
