// SPDX-License-Identifier: Apache-2.0
#include <pluck/extremes.h>

#include "kernels/common/tuning.h"
#include "kernels/reduction/extreme_search.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

// Sets the results' shape and makes `axis` a number. Returns how many elements compete for each
// result, or 0 on failure.
PLUCK_ALWAYS_INLINE std::ptrdiff_t plan(Call& call, const TensorView& data, OptionalAxis given,
                                        bool keepdims, int& axis, Shape& shape) {
  axis = given.value_or(kAllAxes);
  if (!call.input(data, kData, "data") || (given.has_value() && !call.axis(axis, data.rank()))) {
    return 0;
  }
  const std::ptrdiff_t length = extreme_shape(data.shape(), axis, keepdims, shape);
  if (length == 0) call.fail(Error::invalid_argument, "data", 0, 1);
  return length;
}

// For outputs that have their shape. With `kHasValues` the indices may be null.
template <Order kOrder, bool kHasValues>
PLUCK_ALWAYS_INLINE void search(const KernelContext& ctx, const TensorView& data, int axis,
                                bool last, const Tensor* values, const Tensor* indices) {
  const ExtremeRule rule{data.dtype(), kOrder, last, ctx.isa()};
  const Tensor& out = kHasValues ? *values : *indices;
  const bool has_indices = !kHasValues || indices != nullptr;
  if (out.count() > 1) {
    const ExtremeSearch lines{
        data, axis, rule,
        has_indices ? choose_extreme_loop<kOrder> : choose_extreme_loop<kOrder, kHasValues>};
    kHasValues ? search_lines(ctx, lines, out, indices)
               : search_lines<!kPreferSize>(ctx, lines, out);
  } else if ((!kPreferSize || kHasValues) && data.is_dense() && kHasValues != has_indices &&
             (!tuning::kSplitsOneExtreme || ctx.executor() == nullptr)) {
    // The scores of one sample are often so few that a driver would cost more than their search.
    const std::ptrdiff_t width = kHasValues ? -width_of(out) : width_of(out);
    const ExtremeLines line{bytes_of(data), 1,    0,    data.count(), width_of(data),
                            bytes_of(out),  rule, width};
    choose_extreme_loop<kOrder, kHasValues>(line)(line);
  } else {
    const Winner best = search_whole(ctx, {data, axis, rule, choose_extreme_loop<kOrder>});
    if (kHasValues) copy_element(bytes_of(out), best.element, width_of(out));
    if (has_indices) {
      store_index(bytes_of(*indices), width_of(*indices), static_cast<std::ptrdiff_t>(best.index));
    }
  }
}

template <Order kOrder, bool kHasValues>
PLUCK_ALWAYS_INLINE Error run(KernelContext& ctx, const char* kernel, const TensorView& data,
                              const OptionalAxis& given, Tensor* values, Tensor* indices,
                              const ExtremeOptions& options) {
  Call call(ctx, kernel);
  int axis = 0;
  // The shape leaves the stack before the search needs it.
  {
    Shape shape = Access::uncleared_shape();
    const std::ptrdiff_t length = plan(call, data, given, options.keepdims, axis, shape);
    const bool has_indices = !kHasValues || indices != nullptr;
    if (length != 0 &&
        (!kHasValues || call.output(*values, shape, exactly(data.dtype()), "values")) &&
        (!has_indices || (call.index_output_dtype(*indices, length - 1, "indices") &&
                          call.place(*indices, shape, "indices")))) {
      if (kHasValues) set_shape(*values, shape);
      if (has_indices) set_shape(*indices, shape);
    }
  }
  if (ctx.ok() && data.count() != 0) {
    search<kOrder, kHasValues>(ctx, data, axis, options.select_last, values, indices);
  }
  return call.finish();
}

}  // namespace
}  // namespace detail

using namespace detail;

Error argmax_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return run<Order::greatest_first, false>(ctx, "argmax", data, axis, nullptr, &*indices, options);
}

Error argmin_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output indices,
                 const ExtremeOptions& options) {
  return run<Order::nan_then_least, false>(ctx, "argmin", data, axis, nullptr, &*indices, options);
}

Error max_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return run<Order::greatest_first, true>(ctx, "max", data, axis, &*values, indices.get(), options);
}

Error min_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
              OptionalOutput indices, const ExtremeOptions& options) {
  return run<Order::nan_then_least, true>(ctx, "min", data, axis, &*values, indices.get(), options);
}

Shape argmax_shape(const TensorView& data, OptionalAxis axis, const ExtremeOptions& options) {
  Query query;
  Shape shape;
  int reduced = 0;
  plan(query.call(), data, axis, options.keepdims, reduced, shape);
  return query.answer(shape);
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
