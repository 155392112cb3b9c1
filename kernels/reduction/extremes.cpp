#include <pluck/extremes.h>

#include "kernels/reduction/extreme_search.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

struct Plan {
  int axis = kAllAxes;
  // The elements that compete for each result.
  std::ptrdiff_t length = 0;
  Shape shape = Access::uncleared_shape();
};

PLUCK_ALWAYS_INLINE bool make_plan(Call& call, const TensorView& data, OptionalAxis axis,
                                   bool keepdims, Plan& plan) {
  if (!call.input(data, kData, "data")) return false;
  int reduced = axis.value_or(kAllAxes);
  if (axis.has_value() && !call.axis(reduced, data.rank())) return false;
  // Part of a valid shape cannot overflow, so it needs no ShapeBuilder.
  std::ptrdiff_t length = 1;
  std::ptrdiff_t count = 1;
  int rank = 0;
  for (int i = 0; i < data.rank(); ++i) {
    std::ptrdiff_t size = data.shape()[i];
    if (i == reduced || reduced == kAllAxes) {
      length *= size;
      if (!keepdims) continue;
      size = 1;
    }
    count *= size;
    Access::sizes(plan.shape)[rank++] = size;
  }
  Access::count(plan.shape) = count;
  Access::rank(plan.shape) = static_cast<std::uint8_t>(rank);
  plan.axis = reduced;
  plan.length = length;
  return length > 0 || call.fail(Error::invalid_argument, "data", 0, 1);
}

// Checks the call and shapes the outputs, either of which may be null. Not inlined, so that the
// plan has left the stack before the search needs it.
PLUCK_NOINLINE bool prepare(Call& call, ExtremeSearch& search, const OptionalAxis& axis,
                            bool keepdims) {
  Tensor* const values = search.values;
  Tensor* const indices = search.indices;
  Plan plan;
  if (!make_plan(call, search.data, axis, keepdims, plan) ||
      (values != nullptr &&
       !call.output(*values, plan.shape, exactly(search.data.dtype()), "values")) ||
      (indices != nullptr && !(call.index_output_dtype(*indices, plan.length - 1, "indices") &&
                               call.place(*indices, plan.shape, "indices")))) {
    return false;
  }
  if (values != nullptr) set_shape(*values, plan.shape);
  if (indices != nullptr) set_shape(*indices, plan.shape);
  search.axis = plan.axis;
  return true;
}

PLUCK_FAST_INLINE Error run(KernelContext& ctx, const char* kernel, Order order,
                            const TensorView& data, const OptionalAxis& axis, Tensor* values,
                            Tensor* indices, const ExtremeOptions& options) {
  Call call(ctx, kernel);
  ExtremeSearch search{data, kAllAxes, order, options.select_last, values, indices};
  if (prepare(call, search, axis, options.keepdims) && data.count() != 0) {
    search_extremes(ctx, search);
  }
  return call.finish();
}

}  // namespace
}  // namespace detail

using namespace detail;

Error argmax_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return run(ctx, "argmax", Order::greatest_first, data, axis, nullptr, &*indices, options);
}

Error argmin_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return run(ctx, "argmin", Order::nan_then_least, data, axis, nullptr, &*indices, options);
}

Error max_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return run(ctx, "max", Order::greatest_first, data, axis, &*values, indices.get(), options);
}

Error min_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return run(ctx, "min", Order::nan_then_least, data, axis, &*values, indices.get(), options);
}

Shape argmax_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  Query query;
  Plan plan;
  make_plan(query.call(), data, axis, options.keepdims, plan);
  return query.answer(plan.shape);
}

Shape argmin_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  return argmax_shape(data, axis, options);
}

Shape max_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  return argmax_shape(data, axis, options);
}

Shape min_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  return argmax_shape(data, axis, options);
}

ScratchSize argmax_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options) {
  return no_scratch(argmax_shape(data, axis, options));
}

ScratchSize argmin_scratch(const TensorView& data, OptionalAxis axis,
                           const ExtremeOptions& options) {
  return argmax_scratch(data, axis, options);
}

ScratchSize max_scratch(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  return argmax_scratch(data, axis, options);
}

ScratchSize min_scratch(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  return argmax_scratch(data, axis, options);
}

}  // namespace pluck
