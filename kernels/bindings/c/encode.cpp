#include <pluck/c/encode.h>
#include <pluck/encode.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

pluck_error pluck_one_hot_out(pluck_context* ctx, const pluck_view* indices,
                              const pluck_view* values, ptrdiff_t depth, int axis,
                              pluck_tensor* out, const pluck_index_options* options) {
  return run_kernel<one_hot_out>(ctx, indices, values, depth, axis, out, options);
}
pluck_shape pluck_one_hot_shape(const pluck_view* indices, const pluck_view* values,
                                ptrdiff_t depth, int axis, const pluck_index_options* options) {
  return run_query<one_hot_shape>(indices, values, depth, axis, options);
}
pluck_scratch_size pluck_one_hot_scratch(const pluck_view* indices, const pluck_view* values,
                                         ptrdiff_t depth, int axis,
                                         const pluck_index_options* options) {
  return run_query<one_hot_scratch>(indices, values, depth, axis, options);
}

pluck_error pluck_bincount_out(pluck_context* ctx, const pluck_view* indices, ptrdiff_t size,
                               pluck_tensor* counts, const pluck_index_options* options) {
  return run_kernel<bincount_out>(ctx, indices, size, counts, options);
}
pluck_shape pluck_bincount_shape(const pluck_view* indices, ptrdiff_t size,
                                 const pluck_index_options* options) {
  return run_query<bincount_shape>(indices, size, options);
}
pluck_scratch_size pluck_bincount_scratch(const pluck_view* indices, ptrdiff_t size,
                                          const pluck_index_options* options) {
  return run_query<bincount_scratch>(indices, size, options);
}

pluck_error pluck_unravel_index_out(pluck_context* ctx, const pluck_view* flat, pluck_list shape,
                                    pluck_tensor* coordinates) {
  return run_kernel<unravel_index_out>(ctx, flat, shape, coordinates);
}
pluck_shape pluck_unravel_index_shape(const pluck_view* flat, pluck_list shape) {
  return run_query<unravel_index_shape>(flat, shape);
}
pluck_scratch_size pluck_unravel_index_scratch(const pluck_view* flat, pluck_list shape) {
  return run_query<unravel_index_scratch>(flat, shape);
}

pluck_error pluck_ravel_index_out(pluck_context* ctx, const pluck_view* coordinates,
                                  pluck_list shape, pluck_tensor* flat) {
  return run_kernel<ravel_index_out>(ctx, coordinates, shape, flat);
}
pluck_shape pluck_ravel_index_shape(const pluck_view* coordinates, pluck_list shape) {
  return run_query<ravel_index_shape>(coordinates, shape);
}
pluck_scratch_size pluck_ravel_index_scratch(const pluck_view* coordinates, pluck_list shape) {
  return run_query<ravel_index_scratch>(coordinates, shape);
}
