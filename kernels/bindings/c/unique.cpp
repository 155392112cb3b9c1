#include <pluck/c/unique.h>
#include <pluck/unique.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static UniqueOptions to_options(const pluck_unique_options& given) {
  return UniqueOptions().set_sorted(given.sorted);
}

pluck_error pluck_unique_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* values, pluck_tensor* first, pluck_tensor* inverse,
                             pluck_tensor* counts, const pluck_unique_options* options) {
  return run_kernel<unique_out>(ctx, data, axis, values, first, inverse, counts, options);
}
pluck_unique_shapes pluck_unique_shape(const pluck_view* data, pluck_optional_axis axis,
                                       const pluck_unique_options* options) {
  return run_shapes_query<pluck_unique_shapes, unique_shape>(data, axis, options);
}
pluck_scratch_size pluck_unique_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_unique_options* options) {
  return run_query<unique_scratch>(data, axis, options);
}
