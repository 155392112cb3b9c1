// C: top-k, sorting and order statistics. One of `values` and `indices` may be null. The full
// contracts are in <pluck/ordering.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_topk_options {
  int axis;
  /// Whether to take the greatest elements, rather than the least.
  bool largest;
} pluck_topk_options;
#define PLUCK_TOPK_OPTIONS_INIT \
  { -1, true }

/// The first `k` elements of the stable sort along the axis. Needs scratch only without `indices`.
pluck_error pluck_topk_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                           pluck_tensor* values, pluck_tensor* indices,
                           const pluck_topk_options* options);
pluck_shape pluck_topk_shape(const pluck_view* data, ptrdiff_t k,
                             const pluck_topk_options* options);
pluck_scratch_size pluck_topk_scratch(const pluck_view* data, ptrdiff_t k, pluck_want want,
                                      const pluck_topk_options* options);

/// The `k` greatest of all elements that exceed `threshold`, with their row-major indices; fewer if
/// fewer pass. Needs scratch only without `indices`.
pluck_error pluck_topk_above_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                                 double threshold, pluck_tensor* values, pluck_tensor* indices);
pluck_shape pluck_topk_above_shape(const pluck_view* data, ptrdiff_t k, double threshold);
pluck_scratch_size pluck_topk_above_scratch(const pluck_view* data, ptrdiff_t k, double threshold,
                                            pluck_want want);

typedef struct pluck_sort_options {
  int axis;
  bool descending;
} pluck_sort_options;
#define PLUCK_SORT_OPTIONS_INIT \
  { -1, false }

/// A stable sort along the axis. Needs scratch only without `indices`, but is faster with it.
pluck_error pluck_sort_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* values,
                           pluck_tensor* indices, const pluck_sort_options* options);
pluck_shape pluck_sort_shape(const pluck_view* data, const pluck_sort_options* options);
pluck_scratch_size pluck_sort_scratch(const pluck_view* data, pluck_want want,
                                      const pluck_sort_options* options);

typedef struct pluck_kthvalue_options {
  int axis;
  /// Whether the axis stays, with size 1.
  bool keepdims;
} pluck_kthvalue_options;
#define PLUCK_KTHVALUE_OPTIONS_INIT \
  { -1, false }

/// Entry `k`, from 1, of the ascending stable sort along the axis.
pluck_error pluck_kthvalue_out(pluck_context* ctx, const pluck_view* data, ptrdiff_t k,
                               pluck_tensor* values, pluck_tensor* indices,
                               const pluck_kthvalue_options* options);
pluck_shape pluck_kthvalue_shape(const pluck_view* data, ptrdiff_t k,
                                 const pluck_kthvalue_options* options);
pluck_scratch_size pluck_kthvalue_scratch(const pluck_view* data, ptrdiff_t k,
                                          const pluck_kthvalue_options* options);

#ifdef __cplusplus
}
#endif
