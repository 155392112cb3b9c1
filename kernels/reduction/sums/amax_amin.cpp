// SPDX-License-Identifier: Apache-2.0
#include <pluck/reductions.h>

#include "kernels/reduction/loops/extreme_lines.h"
#include "kernels/reduction/sums/loops/reducers.h"
#include "kernels/reduction/sums/reduce_op.h"

namespace pluck {
namespace detail {
namespace {

constexpr ReduceKind kOfElements{kData, true};

template <Order kOrder>
void fold_extremes(const FoldLines& lines) {
  if (!kPreferSize && fold_byte_extremes<kOrder>(lines)) return;
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(lines.dtype));
  const ExtremeLines search{lines.data,
                            lines.count,
                            lines.line_step,
                            lines.length,
                            lines.step,
                            lines.results,
                            {lines.dtype, kOrder, false, lines.isa},
                            -width,
                            width};
  choose_extreme_loop<kOrder, true>(search)(search);
}

template <Order kOrder>
void merge_extremes(FoldTile& tile, const FoldLines& lines) {
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(lines.dtype));
  for (std::ptrdiff_t offset = 0; offset != lines.count * width; offset += width) {
    Byte* const best = tile.totals() + offset;
    const Byte* const later = tile.partials() + offset;
    if (key_at(later, lines.dtype, kOrder) > key_at(best, lines.dtype, kOrder)) {
      copy_element(best, later, width);
    }
  }
}

template <Order kOrder>
void choose_extreme(Reducer& reducer, Dtype dtype, std::ptrdiff_t /*terms*/, Isa /*isa*/) {
  reducer.fold = fold_extremes<kOrder>;
  reducer.merge = merge_extremes<kOrder>;
  reducer.store = store_low_bytes;
  reducer.result_width = reducer.out_width;
  // Tied integers have the same bits.
  reducer.keeps_order = !is_among(dtype, kIntegerDtypes);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error amax_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"amax", kOfElements,
                                prepare_by<choose_extreme<Order::greatest_first>>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, exactly(data.dtype()), reducer);
}

Shape amax_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfElements, data, options);
}

ScratchSize amax_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(amax_shape(data, options));
}

Error amin_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"amin", kOfElements,
                                prepare_by<choose_extreme<Order::nan_then_least>>};
  Reducer reducer;
  return reduce_out(ctx, data, *out, options, kOp, exactly(data.dtype()), reducer);
}

Shape amin_shape(const TensorView& data, const ReduceOptions& options) {
  return reduced_shape(kOfElements, data, options);
}

ScratchSize amin_scratch(const TensorView& data, const ReduceOptions& options) {
  return no_scratch(amin_shape(data, options));
}

}  // namespace pluck
