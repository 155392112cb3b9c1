#include <pluck/masked.h>

#include "kernels/masking/runs.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data, const Tensor& values,
                           const Tensor* counts) {
  Call call(scope);
  const auto runs = [&] { return count_runs(call.context(), data); };
  return call.input(data, kData, "data") &&
         call.output_dtype(values, exactly(data.dtype()), "values") &&
         (counts == nullptr || call.index_output_dtype(*counts, data.count(), "counts")) &&
         place_lists(call, data.count(), runs, values, "values", counts, "counts") >= 0;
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
