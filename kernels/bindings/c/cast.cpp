#include <pluck/c/cast.h>
#include <pluck/cast.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

pluck_error pluck_cast_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* out) {
  return run_kernel<cast_out>(ctx, data, out);
}
pluck_shape pluck_cast_shape(const pluck_view* data) { return run_query<cast_shape>(data); }
pluck_scratch_size pluck_cast_scratch(const pluck_view* data) {
  return run_query<cast_scratch>(data);
}
