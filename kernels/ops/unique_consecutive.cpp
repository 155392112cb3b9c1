#include <pluck/masked.h>

#include "kernels/engines/runs.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

bool place_runs(Call& call, const TensorView& data, const Tensor& values, const Tensor* counts) {
  const bool may_try = counts == nullptr || !may_meet(values, *counts);
  const bool has_values = may_try && try_place_list(call, values, data.count());
  const bool has_counts =
      counts == nullptr || (may_try && try_place_list(call, *counts, data.count()));
  if (has_values && has_counts) return true;
  const std::ptrdiff_t runs = count_runs(call.context(), data);
  return (has_values || place_list(call, values, runs, "values")) &&
         (has_counts || place_list(call, *counts, runs, "counts"));
}

PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data, const Tensor& values,
                           const Tensor* counts) {
  Call call(scope);
  return call.input(data, kData, "data") &&
         call.output_dtype(values, exactly(data.dtype()), "values") &&
         (counts == nullptr || call.index_output_dtype(*counts, data.count(), "counts")) &&
         place_runs(call, data, values, counts);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error unique_consecutive_out(KernelContext& ctx, const TensorView& data, Output values,
                             OptionalOutput counts) {
  CallScope scope(ctx, "unique_consecutive");
  if (accept(scope, data, *values, counts.get())) {
    const std::ptrdiff_t runs = data.count() > 0 ? pack_runs(ctx, data, *values, counts.get()) : 0;
    set_length(*values, runs);
    if (counts) set_length(*counts, runs);
  }
  return scope.finish();
}

Shape unique_consecutive_shape(const TensorView& data) {
  Query query;
  query.call().input(data, kData, "data");
  return query.answer(list_of(data.count()));
}

ScratchSize unique_consecutive_scratch(const TensorView& data) {
  return no_scratch(unique_consecutive_shape(data));
}

}  // namespace pluck
