#include <pluck/encode.h>

#include "kernels/common/element_bits.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/driver/index_lines.h"
#include "kernels/indexing/index_check.h"
#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/encode_loops.h"
#include "kernels/layout/strided_copy.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int& axis, const IndexPolicy& policy,
                            ShapeBuilder& shape) {
  if (!(call.input(indices, kIndices, "indices") && call.input(values, kData, "values") &&
        check_policy(call, policy) &&
        (depth >= 0 || call.fail(Error::invalid_argument, "depth", depth)) &&
        call.axis(axis, indices.rank() + 1) && call.same_rank(values.rank(), 1, "values") &&
        call.same_size(values.count(), 2, "values", 0))) {
    return false;
  }
  shape.append(indices.shape(), 0, axis);
  shape.append(depth);
  shape.append(indices.shape(), axis, indices.rank());
  return true;
}

struct OneHotJob {
  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* indices, Byte* out, std::ptrdiff_t count) {
      std::ptrdiff_t offsets[tuning::kIndexTile];
      decode_indices(coding, indices, lines.index_step(), count, offsets);
      const std::ptrdiff_t step = lines.output_step();
      with_width(width, [&](auto bits) {
        const auto value = load<decltype(bits)>(on);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
          if (offsets[i] != kSkipped) store(out + i * step + offsets[i], value);
        }
      });
    });
  }

  IndexLines lines;
  IndexCoding coding;
  const Byte* on;
  std::ptrdiff_t width;
};

// Apart from the fill, so that their frames do not add up.
PLUCK_NOINLINE void set_hot(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                            IndexValidity validity, const Byte* on, int axis, const Tensor& out) {
  const OneHotJob job = {
      IndexLines(indices, indices.rank(), out, axis),
      {indices.dtype(), validity, policy, false, out.shape()[axis], step_of(out, axis)},
      on,
      width_of(out)};
  split_moves<&OneHotJob::run>(ctx, job, indices.count(), tuning::kOneHotCost);
}

// For dense calls along the last axis. Returns whether it has a loop for them.
bool set_hot_in_rows(const TensorView& indices, const Byte* on, std::ptrdiff_t depth,
                     const Tensor& out) {
  return indices.is_dense() && out.is_dense() &&
         with_widths<1, 1, kBuiltData>(
             width_of(indices), width_of(out), [&](auto index, auto bits) {
               mark_rows<decltype(index)>(
                   bytes_of(indices), static_cast<std::size_t>(indices.count()), bytes_of(out),
                   static_cast<std::size_t>(depth), load<decltype(bits)>(on));
             });
}

}  // namespace

Error one_hot_out(KernelContext& ctx, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int axis, Output out, const IndexOptions& options) {
  Call call(ctx, "one_hot");
  ShapeBuilder shape;
  IndexValidity validity = IndexValidity::in_range;
  if (plan(call, indices, values, depth, axis, options, shape) &&
      call.output(*out, shape.get(), exactly(values.dtype()), "out") &&
      check_indices(call, indices, depth, options, validity)) {
    set_shape(*out, shape.get());
    if (out->count() != 0) {
      fill_view(ctx, *out, bytes_of(values));
      const Byte* const on = bytes_of(values) + step_of(values, 0);
      if (validity != IndexValidity::in_range || axis != indices.rank() || may_split(ctx) ||
          !set_hot_in_rows(indices, on, depth, *out)) {
        set_hot(ctx, indices, options, validity, on, axis, *out);
      }
    }
  }
  return call.finish();
}

Shape one_hot_shape(const TensorView& indices, const TensorView& values, std::ptrdiff_t depth,
                    int axis, const IndexOptions& options) {
  Query query;
  ShapeBuilder shape;
  plan(query.call(), indices, values, depth, axis, options, shape);
  return query.answer(shape.get());
}

ScratchSize one_hot_scratch(const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int axis, const IndexOptions& options) {
  return no_scratch(one_hot_shape(indices, values, depth, axis, options));
}

}  // namespace pluck
