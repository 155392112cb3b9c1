#include <pluck/c/ordering.h>
#include <pluck/ordering.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static TopkOptions to_options(const pluck_topk_options& given) {
  return TopkOptions().set_axis(given.axis).set_largest(given.largest);
}

static SortOptions to_options(const pluck_sort_options& given) {
  return SortOptions().set_axis(given.axis).set_descending(given.descending);
}

static KthvalueOptions to_options(const pluck_kthvalue_options& given) {
  return KthvalueOptions().set_axis(given.axis).set_keepdims(given.keepdims);
}

pluck_error pluck_topk_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                           pluck_tensor* values, pluck_tensor* indices,
                           const pluck_topk_options* options) {
  return run_kernel<topk_out>(ctx, data, k, values, indices, options);
}
pluck_shape pluck_topk_shape(const pluck_view* data, ptrdiff_t k,
                             const pluck_topk_options* options) {
  return run_query<topk_shape>(data, k, options);
}
pluck_scratch_size pluck_topk_scratch(const pluck_view* data, ptrdiff_t k, pluck_want want,
                                      const pluck_topk_options* options) {
  return run_query<topk_scratch>(data, k, want, options);
}

pluck_error pluck_topk_above_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                                 double threshold, pluck_tensor* values, pluck_tensor* indices) {
  return run_kernel<topk_above_out>(ctx, data, k, threshold, values, indices);
}
pluck_shape pluck_topk_above_shape(const pluck_view* data, ptrdiff_t k, double threshold) {
  return run_query<topk_above_shape>(data, k, threshold);
}
pluck_scratch_size pluck_topk_above_scratch(const pluck_view* data, ptrdiff_t k, double threshold,
                                            pluck_want want) {
  return run_query<topk_above_scratch>(data, k, threshold, want);
}

pluck_error pluck_sort_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* values,
                           pluck_tensor* indices, const pluck_sort_options* options) {
  return run_kernel<sort_out>(ctx, data, values, indices, options);
}
pluck_shape pluck_sort_shape(const pluck_view* data, const pluck_sort_options* options) {
  return run_query<sort_shape>(data, options);
}
pluck_scratch_size pluck_sort_scratch(const pluck_view* data, pluck_want want,
                                      const pluck_sort_options* options) {
  return run_query<sort_scratch>(data, want, options);
}

pluck_error pluck_kthvalue_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                               pluck_tensor* values, pluck_tensor* indices,
                               const pluck_kthvalue_options* options) {
  return run_kernel<kthvalue_out>(ctx, data, k, values, indices, options);
}
pluck_shape pluck_kthvalue_shape(const pluck_view* data, ptrdiff_t k,
                                 const pluck_kthvalue_options* options) {
  return run_query<kthvalue_shape>(data, k, options);
}
pluck_scratch_size pluck_kthvalue_scratch(const pluck_view* data, ptrdiff_t k,
                                          const pluck_kthvalue_options* options) {
  return run_query<kthvalue_scratch>(data, k, options);
}
