// SPDX-License-Identifier: Apache-2.0
// The outputs and scratch of the kernels that give ranked values and indices.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/line_task.h"
#include "runtime/call.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// Up to this k the public scratch formulas ask for no more than the least, whatever the profile.
inline constexpr std::ptrdiff_t kSmallK = 16;
static_assert(2 * kSmallK <= tuning::kSortStackWords);

inline Want want_of(const Tensor* indices) {
  return indices != nullptr ? Want::both : Want::values;
}

inline bool check_want(Call& call, Want want) {
  return want <= Want::indices ||
         call.fail(Error::invalid_argument, "want", static_cast<std::ptrdiff_t>(want));
}

// Checks that there is an output, and that those given suit `count` elements of `data`.
PLUCK_FAST_INLINE bool check_ranked_dtypes(Call& call, const TensorView& data, std::ptrdiff_t count,
                                           const Tensor* values, const Tensor* indices) {
  if (values == nullptr && indices == nullptr) return call.fail(Error::invalid_argument, "values");
  return (values == nullptr || call.output_dtype(*values, exactly(data.dtype()), "values")) &&
         (indices == nullptr || call.index_output_dtype(*indices, count - 1, "indices"));
}

// The scratch for the best `k` of `count`.
PLUCK_ALWAYS_INLINE ScratchSize best_k_scratch(std::ptrdiff_t k, std::ptrdiff_t count, Want want) {
  const auto width = static_cast<std::size_t>(position_width(count));
  const std::size_t least = want == Want::values ? ScratchLayout().add(k, width).bytes() : 0;
  return {least, k > kSmallK && width == 4 ? ScratchLayout().add(k, 8).bytes() : least};
}

// Takes the scratch of `size` for one line, or `lines` times the best, and lends it to `line`.
PLUCK_ALWAYS_INLINE bool take_scratch(Call& call, const ScratchSize& size, LineTask& line,
                                      std::size_t lines = 1) {
  const std::size_t best = kPreferSize ? size.least : size.best;
  line.scratch = nullptr;
  line.has_best_scratch = false;
  if (best == 0) return true;
  ScratchArena granted;
  if (!call.scratch({size.least, best * lines}, granted)) return false;
  line.has_best_scratch = best > size.least && granted.available() >= best;
  line.scratch = take<Byte>(granted, 1);
  return true;
}

}  // namespace pluck::detail
