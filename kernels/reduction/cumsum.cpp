// SPDX-License-Identifier: Apache-2.0
#include <pluck/cumsum.h>

#include "kernels/common/tuning.h"
#include "kernels/reduction/loops/running_sum.h"
#include "runtime/call.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, int& axis) {
  return call.input(data, kData, "data") && call.axis(axis, data.rank());
}

// Makes every line run from its end.
LineBlock reversed(LineBlock block) {
  Loop& along = block.along;
  block.data += (along.size - 1) * along.step[0];
  block.out[0] += (along.size - 1) * along.step[1];
  along.step[0] = -along.step[0];
  along.step[1] = -along.step[1];
  return block;
}

void run(const KernelContext& ctx, const TensorView& data, int axis, const Tensor& out,
         const CumsumOptions& options) {
  const SumRule rule{data.dtype(), out.dtype(), options.exclusive, ctx.isa()};
  Reduction{data, axis, &out}.run(ctx, cost_of(axis_size(data, axis), tuning::kCumsumTermCost),
                                  [rule, reverse = options.reverse](const LineBlock& block) {
                                    reverse ? sum_lines(reversed(block), rule)
                                            : sum_lines(block, rule);
                                  });
}

}  // namespace
}  // namespace detail

using namespace detail;

Error cumsum_out(KernelContext& ctx, const TensorView& data, int axis, Output out,
                 const CumsumOptions& options) {
  Call call(ctx, "cumsum");
  if (plan(call, data, axis) &&
      call.output(*out, data.shape(), role_of_sums(data.dtype()), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    if (data.count() != 0) run(ctx, data, axis, *out, options);
  }
  return call.finish();
}

Shape cumsum_shape(const TensorView& data, int axis, const CumsumOptions& /*options*/) {
  Query query;
  plan(query.call(), data, axis);
  return query.answer(data.shape());
}

ScratchSize cumsum_scratch(const TensorView& data, int axis, const CumsumOptions& options) {
  return no_scratch(cumsum_shape(data, axis, options));
}

}  // namespace pluck
