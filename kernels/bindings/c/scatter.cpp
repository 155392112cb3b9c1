#include <pluck/c/scatter.h>
#include <pluck/scatter.h>

#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_REDUCE_REPLACE, Reduce::replace);
PLUCK_SAME_VALUE(PLUCK_REDUCE_ADD, Reduce::add);
PLUCK_SAME_VALUE(PLUCK_REDUCE_MUL, Reduce::mul);
PLUCK_SAME_VALUE(PLUCK_REDUCE_MIN, Reduce::min);
PLUCK_SAME_VALUE(PLUCK_REDUCE_MAX, Reduce::max);
PLUCK_SAME_VALUE(PLUCK_REDUCE_MEAN, Reduce::mean);

using namespace pluck;
using namespace pluck::detail;

static ScatterElementsOptions to_options(const pluck_scatter_elements_options& given) {
  return with_policy<ScatterElementsOptions>(given)
      .set_reduce(static_cast<Reduce>(given.reduce))
      .set_include_self(given.include_self);
}

static ScatterOptions to_options(const pluck_scatter_options& given) {
  return with_policy<ScatterOptions>(given).set_reduce(static_cast<Reduce>(given.reduce));
}

pluck_error pluck_scatter_elements_out(pluck_context* ctx, const pluck_view* data,
                                       const pluck_view* indices, const pluck_view* updates,
                                       int axis, pluck_tensor* out,
                                       const pluck_scatter_elements_options* options) {
  return run_kernel<scatter_elements_out>(ctx, data, indices, updates, axis, out, options);
}
pluck_shape pluck_scatter_elements_shape(const pluck_view* data, const pluck_view* indices,
                                         const pluck_view* updates, int axis,
                                         const pluck_scatter_elements_options* options) {
  return run_query<scatter_elements_shape>(data, indices, updates, axis, options);
}
pluck_scratch_size pluck_scatter_elements_scratch(const pluck_view* data, const pluck_view* indices,
                                                  const pluck_view* updates, int axis,
                                                  const pluck_scatter_elements_options* options) {
  return run_query<scatter_elements_scratch>(data, indices, updates, axis, options);
}

pluck_error pluck_scatter_slices_out(pluck_context* ctx, const pluck_view* data,
                                     const pluck_view* indices, const pluck_view* updates, int axis,
                                     pluck_tensor* out, const pluck_scatter_options* options) {
  return run_kernel<scatter_slices_out>(ctx, data, indices, updates, axis, out, options);
}
pluck_shape pluck_scatter_slices_shape(const pluck_view* data, const pluck_view* indices,
                                       const pluck_view* updates, int axis,
                                       const pluck_scatter_options* options) {
  return run_query<scatter_slices_shape>(data, indices, updates, axis, options);
}
pluck_scratch_size pluck_scatter_slices_scratch(const pluck_view* data, const pluck_view* indices,
                                                const pluck_view* updates, int axis,
                                                const pluck_scatter_options* options) {
  return run_query<scatter_slices_scratch>(data, indices, updates, axis, options);
}

pluck_error pluck_scatter_nd_out(pluck_context* ctx, const pluck_view* data,
                                 const pluck_view* indices, const pluck_view* updates,
                                 pluck_tensor* out, const pluck_scatter_options* options) {
  return run_kernel<scatter_nd_out>(ctx, data, indices, updates, out, options);
}
pluck_shape pluck_scatter_nd_shape(const pluck_view* data, const pluck_view* indices,
                                   const pluck_view* updates,
                                   const pluck_scatter_options* options) {
  return run_query<scatter_nd_shape>(data, indices, updates, options);
}
pluck_scratch_size pluck_scatter_nd_scratch(const pluck_view* data, const pluck_view* indices,
                                            const pluck_view* updates,
                                            const pluck_scatter_options* options) {
  return run_query<scatter_nd_scratch>(data, indices, updates, options);
}

pluck_error pluck_index_put_out(pluck_context* ctx, const pluck_view* data,
                                const pluck_view* values, pluck_view_list indices, pluck_list axes,
                                pluck_tensor* out, const pluck_scatter_options* options) {
  return run_kernel<index_put_out>(ctx, data, values, indices, axes, out, options);
}
pluck_shape pluck_index_put_shape(const pluck_view* data, const pluck_view* values,
                                  pluck_view_list indices, pluck_list axes,
                                  const pluck_scatter_options* options) {
  return run_query<index_put_shape>(data, values, indices, axes, options);
}
pluck_scratch_size pluck_index_put_scratch(const pluck_view* data, const pluck_view* values,
                                           pluck_view_list indices, pluck_list axes,
                                           const pluck_scatter_options* options) {
  return run_query<index_put_scratch>(data, values, indices, axes, options);
}
