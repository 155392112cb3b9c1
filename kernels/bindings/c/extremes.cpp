#include <pluck/c/extremes.h>
#include <pluck/extremes.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static ExtremeOptions to_options(const pluck_extreme_options& given) {
  return ExtremeOptions().set_keepdims(given.keepdims).set_select_last(given.select_last);
}

pluck_error pluck_argmax_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* indices, const pluck_extreme_options* options) {
  return run_kernel<argmax_out>(ctx, data, axis, indices, options);
}
pluck_shape pluck_argmax_shape(const pluck_view* data, pluck_optional_axis axis,
                               const pluck_extreme_options* options) {
  return run_query<argmax_shape>(data, axis, options);
}
pluck_scratch_size pluck_argmax_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_extreme_options* options) {
  return run_query<argmax_scratch>(data, axis, options);
}

pluck_error pluck_argmin_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* indices, const pluck_extreme_options* options) {
  return run_kernel<argmin_out>(ctx, data, axis, indices, options);
}
pluck_shape pluck_argmin_shape(const pluck_view* data, pluck_optional_axis axis,
                               const pluck_extreme_options* options) {
  return run_query<argmin_shape>(data, axis, options);
}
pluck_scratch_size pluck_argmin_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_extreme_options* options) {
  return run_query<argmin_scratch>(data, axis, options);
}

pluck_error pluck_max_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                          pluck_tensor* values, pluck_tensor* indices,
                          const pluck_extreme_options* options) {
  return run_kernel<max_out>(ctx, data, axis, values, indices, options);
}
pluck_shape pluck_max_shape(const pluck_view* data, pluck_optional_axis axis,
                            const pluck_extreme_options* options) {
  return run_query<max_shape>(data, axis, options);
}
pluck_scratch_size pluck_max_scratch(const pluck_view* data, pluck_optional_axis axis,
                                     const pluck_extreme_options* options) {
  return run_query<max_scratch>(data, axis, options);
}

pluck_error pluck_min_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                          pluck_tensor* values, pluck_tensor* indices,
                          const pluck_extreme_options* options) {
  return run_kernel<min_out>(ctx, data, axis, values, indices, options);
}
pluck_shape pluck_min_shape(const pluck_view* data, pluck_optional_axis axis,
                            const pluck_extreme_options* options) {
  return run_query<min_shape>(data, axis, options);
}
pluck_scratch_size pluck_min_scratch(const pluck_view* data, pluck_optional_axis axis,
                                     const pluck_extreme_options* options) {
  return run_query<min_scratch>(data, axis, options);
}
