#include <pluck/c/gather.h>
#include <pluck/gather.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static GatherOptions to_options(const pluck_gather_options& given) {
  return with_policy<GatherOptions>(given).set_batch_dims(given.batch_dims);
}

pluck_error pluck_gather_out(pluck_context* ctx, const pluck_view* data, const pluck_view* indices,
                             int axis, pluck_tensor* out, const pluck_gather_options* options) {
  return run_kernel<gather_out>(ctx, data, indices, axis, out, options);
}
pluck_shape pluck_gather_shape(const pluck_view* data, const pluck_view* indices, int axis,
                               const pluck_gather_options* options) {
  return run_query<gather_shape>(data, indices, axis, options);
}
pluck_scratch_size pluck_gather_scratch(const pluck_view* data, const pluck_view* indices, int axis,
                                        const pluck_gather_options* options) {
  return run_query<gather_scratch>(data, indices, axis, options);
}

pluck_error pluck_gather_elements_out(pluck_context* ctx, const pluck_view* data,
                                      const pluck_view* indices, int axis, pluck_tensor* out,
                                      const pluck_index_options* options) {
  return run_kernel<gather_elements_out>(ctx, data, indices, axis, out, options);
}
pluck_shape pluck_gather_elements_shape(const pluck_view* data, const pluck_view* indices, int axis,
                                        const pluck_index_options* options) {
  return run_query<gather_elements_shape>(data, indices, axis, options);
}
pluck_scratch_size pluck_gather_elements_scratch(const pluck_view* data, const pluck_view* indices,
                                                 int axis, const pluck_index_options* options) {
  return run_query<gather_elements_scratch>(data, indices, axis, options);
}

pluck_error pluck_gather_nd_out(pluck_context* ctx, const pluck_view* data,
                                const pluck_view* indices, pluck_tensor* out,
                                const pluck_gather_options* options) {
  return run_kernel<gather_nd_out>(ctx, data, indices, out, options);
}
pluck_shape pluck_gather_nd_shape(const pluck_view* data, const pluck_view* indices,
                                  const pluck_gather_options* options) {
  return run_query<gather_nd_shape>(data, indices, options);
}
pluck_scratch_size pluck_gather_nd_scratch(const pluck_view* data, const pluck_view* indices,
                                           const pluck_gather_options* options) {
  return run_query<gather_nd_scratch>(data, indices, options);
}

pluck_error pluck_index_out(pluck_context* ctx, const pluck_view* data, pluck_view_list indices,
                            pluck_list axes, pluck_tensor* out,
                            const pluck_index_options* options) {
  return run_kernel<index_out>(ctx, data, indices, axes, out, options);
}
pluck_shape pluck_index_shape(const pluck_view* data, pluck_view_list indices, pluck_list axes,
                              const pluck_index_options* options) {
  return run_query<index_shape>(data, indices, axes, options);
}
pluck_scratch_size pluck_index_scratch(const pluck_view* data, pluck_view_list indices,
                                       pluck_list axes, const pluck_index_options* options) {
  return run_query<index_scratch>(data, indices, axes, options);
}
