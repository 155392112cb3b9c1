#include <pluck/c/copy.h>
#include <pluck/copy.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

pluck_error pluck_copy_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* out) {
  return run_kernel<copy_out>(ctx, data, out);
}
pluck_shape pluck_copy_shape(const pluck_view* data) { return run_query<copy_shape>(data); }
pluck_scratch_size pluck_copy_scratch(const pluck_view* data) {
  return run_query<copy_scratch>(data);
}

pluck_error pluck_transpose_out(pluck_context* ctx, const pluck_view* data, pluck_list perm,
                                pluck_tensor* out) {
  return run_kernel<transpose_out>(ctx, data, perm, out);
}
pluck_shape pluck_transpose_shape(const pluck_view* data, pluck_list perm) {
  return run_query<transpose_shape>(data, perm);
}
pluck_scratch_size pluck_transpose_scratch(const pluck_view* data, pluck_list perm) {
  return run_query<transpose_scratch>(data, perm);
}

pluck_error pluck_where_out(pluck_context* ctx, const pluck_view* mask, const pluck_view* a,
                            const pluck_view* b, pluck_tensor* out) {
  return run_kernel<where_out>(ctx, mask, a, b, out);
}
pluck_shape pluck_where_shape(const pluck_view* mask, const pluck_view* a, const pluck_view* b) {
  return run_query<where_shape>(mask, a, b);
}
pluck_scratch_size pluck_where_scratch(const pluck_view* mask, const pluck_view* a,
                                       const pluck_view* b) {
  return run_query<where_scratch>(mask, a, b);
}
