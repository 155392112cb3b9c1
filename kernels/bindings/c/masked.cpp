#include <pluck/c/masked.h>
#include <pluck/masked.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

pluck_error pluck_masked_select_out(pluck_context* ctx, const pluck_view* data,
                                    const pluck_view* mask, pluck_tensor* out) {
  return run_kernel<masked_select_out>(ctx, data, mask, out);
}
pluck_shape pluck_masked_select_shape(const pluck_view* data, const pluck_view* mask) {
  return run_query<masked_select_shape>(data, mask);
}
pluck_scratch_size pluck_masked_select_scratch(const pluck_view* data, const pluck_view* mask) {
  return run_query<masked_select_scratch>(data, mask);
}

pluck_error pluck_compress_out(pluck_context* ctx, const pluck_view* data, const pluck_view* mask,
                               pluck_optional_axis axis, pluck_tensor* out) {
  return run_kernel<compress_out>(ctx, data, mask, axis, out);
}
pluck_shape pluck_compress_shape(const pluck_view* data, const pluck_view* mask,
                                 pluck_optional_axis axis) {
  return run_query<compress_shape>(data, mask, axis);
}
pluck_scratch_size pluck_compress_scratch(const pluck_view* data, const pluck_view* mask,
                                          pluck_optional_axis axis) {
  return run_query<compress_scratch>(data, mask, axis);
}

pluck_error pluck_masked_scatter_out(pluck_context* ctx, const pluck_view* data,
                                     const pluck_view* mask, const pluck_view* source,
                                     pluck_tensor* out) {
  return run_kernel<masked_scatter_out>(ctx, data, mask, source, out);
}
pluck_shape pluck_masked_scatter_shape(const pluck_view* data, const pluck_view* mask,
                                       const pluck_view* source) {
  return run_query<masked_scatter_shape>(data, mask, source);
}
pluck_scratch_size pluck_masked_scatter_scratch(const pluck_view* data, const pluck_view* mask,
                                                const pluck_view* source) {
  return run_query<masked_scatter_scratch>(data, mask, source);
}

pluck_error pluck_unique_consecutive_out(pluck_context* ctx, const pluck_view* data,
                                         pluck_tensor* values, pluck_tensor* counts) {
  return run_kernel<unique_consecutive_out>(ctx, data, values, counts);
}
pluck_shape pluck_unique_consecutive_shape(const pluck_view* data) {
  return run_query<unique_consecutive_shape>(data);
}
pluck_scratch_size pluck_unique_consecutive_scratch(const pluck_view* data) {
  return run_query<unique_consecutive_scratch>(data);
}
