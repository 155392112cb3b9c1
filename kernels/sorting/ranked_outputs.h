// What the ordering kernels check of their outputs and scratch.
#pragma once

#include "kernels/sorting/line_order.h"
#include "runtime/call.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

PLUCK_ALWAYS_INLINE Want want_of(const Tensor* indices) {
  return indices != nullptr ? Want::both : Want::values;
}

PLUCK_ALWAYS_INLINE bool check_want(Call& call, Want want) {
  return want <= Want::indices ||
         call.fail(Error::invalid_argument, "want", static_cast<std::ptrdiff_t>(want));
}

// Checks that there is an output, and that those given suit `count` elements of `data`.
PLUCK_ALWAYS_INLINE bool check_ranked_dtypes(Call& call, const TensorView& data,
                                             std::ptrdiff_t count, const Tensor* values,
                                             const Tensor* indices) {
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

// Lends `line` the scratch that a call was granted for `size`.
template <class LineOrJob>
PLUCK_ALWAYS_INLINE void lend_scratch(LineOrJob& line, ScratchArena& granted,
                                      const ScratchSize& size) {
  line.has_best_scratch =
      !kPreferSize && size.best > size.least && granted.available() >= size.best;
  line.scratch = take<Byte>(granted, 1);
}

}  // namespace pluck::detail
