#include <pluck/extremes.h>

#include "kernels/engines/extremes.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

struct Plan {
  int axis = kAllAxes;
  // The elements that compete for each result.
  std::ptrdiff_t length = 0;
  ShapeBuilder shape;
};

PLUCK_FAST_INLINE bool make_plan(Call& call, const TensorView& data, OptionalAxis axis,
                                 bool keepdims, Plan& plan) {
  if (!call.input(data, kData, "data")) return false;
  plan.length = data.count();
  if (axis.has_value()) {
    plan.axis = *axis;
    if (!call.axis(plan.axis, data.rank())) return false;
  }
  for (int i = 0; i < data.rank(); ++i) {
    const std::ptrdiff_t size = data.shape()[i];
    if (i == plan.axis) plan.length = size;
    const bool is_reduced = i == plan.axis || plan.axis == kAllAxes;
    if (!is_reduced || keepdims) plan.shape.append(is_reduced ? 1 : size);
  }
  return plan.length > 0 || call.fail(Error::invalid_argument, "data", 0, 1);
}

// What tells the four kernels apart.
struct Variant {
  const char* name;
  Order order;
};

Error run(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Tensor* indices,
          const ExtremeOptions& options, Tensor* values, const Variant& variant) {
  Call call(ctx, variant.name);
  Plan plan;
  const Shape& shape = plan.shape.get();
  if (make_plan(call, data, axis, options.keepdims, plan) &&
      (values == nullptr || call.output(*values, shape, exactly(data.dtype()), "values")) &&
      (indices == nullptr || (call.index_output_dtype(*indices, plan.length - 1, "indices") &&
                              call.place(*indices, shape, "indices")))) {
    if (values != nullptr) set_shape(*values, shape);
    if (indices != nullptr) set_shape(*indices, shape);
    if (shape.count() != 0) {
      search_extremes(ctx, {data, plan.axis, variant.order, options.select_last, values, indices});
    }
  }
  return call.finish();
}

constexpr Variant kArgmax{"argmax", Order::greatest_first};
constexpr Variant kArgmin{"argmin", Order::nan_then_least};
constexpr Variant kMax{"max", Order::greatest_first};
constexpr Variant kMin{"min", Order::nan_then_least};

}  // namespace
}  // namespace detail

Error argmax_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return detail::run(ctx, data, axis, &*indices, options, nullptr, detail::kArgmax);
}

Error argmin_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return detail::run(ctx, data, axis, &*indices, options, nullptr, detail::kArgmin);
}

Error max_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return detail::run(ctx, data, axis, indices.get(), options, &*values, detail::kMax);
}

Error min_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return detail::run(ctx, data, axis, indices.get(), options, &*values, detail::kMin);
}

Shape argmax_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  detail::Query query;
  detail::Plan plan;
  detail::make_plan(query.call(), data, axis, options.keepdims, plan);
  return query.answer(plan.shape.get());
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
  return detail::no_scratch(argmax_shape(data, axis, options));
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
