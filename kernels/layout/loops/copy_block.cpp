// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/loops/copy_block.h"

#include <utility>

#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_loops.h"

namespace pluck::detail {
namespace {

CopyLoop in_order_loop(const CopyBlock& block) {
  if (block.inner.to_step == block.width) {
    if (block.inner.from_step == block.width) return run_loop(block.inner.size * block.width);
    if (!kPreferSize && block.inner.from_step == 0) return fill_loop(block);
  }
  return line_loop(block);
}

}  // namespace

CopyLoop choose_copy_loop(Isa isa, CopyBlock& block, std::uintptr_t address_bits) {
  const CopyAxis inner = block.inner;
  const bool writes_runs = inner.to_step == block.width;
  const bool reads_runs = inner.from_step == block.width;
  const bool is_transpose =
      !reads_runs && inner.from_step != 0 && block.outer.from_step == block.width;
  if constexpr (!kPreferSize) {
    if (is_transpose && writes_runs) {
      if constexpr (kTransposesInRegisters) {
        if (const CopyLoop loop = transpose_loop(isa, block, address_bits)) return loop;
      }
      if (const CopyLoop loop = channel_loop(isa, block)) return loop;
    }
    if constexpr (!PLUCK_HAS_VECTORS) {
      if (writes_runs && reads_runs && inner.size <= tuning::kLongestUnrolledRun) {
        return short_run_loop(block);
      }
    }
  }
  const bool is_short = inner.size <= tuning::kShortCopiedLine &&
                        !(PLUCK_HAS_VECTORS && writes_runs && reads_runs &&
                          inner.size * block.width >= tuning::kLeastCopiedRun);
  if ((is_transpose || is_short) && block.outer.size > inner.size)
    std::swap(block.inner, block.outer);
  return in_order_loop(block);
}

void copy_in_order(Byte* to, const Byte* from, const CopyBlock& block) {
  in_order_loop(block)(to, from, block);
}

}  // namespace pluck::detail
