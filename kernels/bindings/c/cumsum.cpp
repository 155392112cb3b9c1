#include <pluck/c/cumsum.h>
#include <pluck/cumsum.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static CumsumOptions to_options(const pluck_cumsum_options& given) {
  return CumsumOptions().set_exclusive(given.exclusive).set_reverse(given.reverse);
}

pluck_error pluck_cumsum_out(pluck_context* ctx, const pluck_view* data, int axis,
                             pluck_tensor* out, const pluck_cumsum_options* options) {
  return run_kernel<cumsum_out>(ctx, data, axis, out, options);
}
pluck_shape pluck_cumsum_shape(const pluck_view* data, int axis,
                               const pluck_cumsum_options* options) {
  return run_query<cumsum_shape>(data, axis, options);
}
pluck_scratch_size pluck_cumsum_scratch(const pluck_view* data, int axis,
                                        const pluck_cumsum_options* options) {
  return run_query<cumsum_scratch>(data, axis, options);
}
