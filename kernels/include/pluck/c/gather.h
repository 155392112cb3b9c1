// C: reading elements and slices by index. The full contracts are in <pluck/gather.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_gather_options {
  bool wrap_negative;
  pluck_out_of_range out_of_range;
  /// The leading axes that data and indices share: each batch has its own indices.
  int batch_dims;
} pluck_gather_options;
#define PLUCK_GATHER_OPTIONS_INIT \
  { true, PLUCK_OUT_OF_RANGE_ERROR, 0 }

/// Picks slices along `axis`, like `index_select`, an embedding lookup or ONNX Gather.
pluck_error pluck_gather_out(pluck_context* ctx, const pluck_view* data, const pluck_view* indices,
                             int axis, pluck_tensor* out, const pluck_gather_options* options);
pluck_shape pluck_gather_shape(const pluck_view* data, const pluck_view* indices, int axis,
                               const pluck_gather_options* options);
pluck_scratch_size pluck_gather_scratch(const pluck_view* data, const pluck_view* indices, int axis,
                                        const pluck_gather_options* options);

/// Picks one element for each index, like `torch.gather`.
pluck_error pluck_gather_elements_out(pluck_context* ctx, const pluck_view* data,
                                      const pluck_view* indices, int axis, pluck_tensor* out,
                                      const pluck_index_options* options);
pluck_shape pluck_gather_elements_shape(const pluck_view* data, const pluck_view* indices, int axis,
                                        const pluck_index_options* options);
pluck_scratch_size pluck_gather_elements_scratch(const pluck_view* data, const pluck_view* indices,
                                                 int axis, const pluck_index_options* options);

/// Picks slices by the coordinates along the last axis of `indices`, like ONNX GatherND.
pluck_error pluck_gather_nd_out(pluck_context* ctx, const pluck_view* data,
                                const pluck_view* indices, pluck_tensor* out,
                                const pluck_gather_options* options);
pluck_shape pluck_gather_nd_shape(const pluck_view* data, const pluck_view* indices,
                                  const pluck_gather_options* options);
pluck_scratch_size pluck_gather_nd_scratch(const pluck_view* data, const pluck_view* indices,
                                           const pluck_gather_options* options);

/// Advanced indexing, like `data[:, i, j]`: one view of indices for each of the ascending `axes`.
pluck_error pluck_index_out(pluck_context* ctx, const pluck_view* data, pluck_view_list indices,
                            pluck_list axes, pluck_tensor* out, const pluck_index_options* options);
pluck_shape pluck_index_shape(const pluck_view* data, pluck_view_list indices, pluck_list axes,
                              const pluck_index_options* options);
pluck_scratch_size pluck_index_scratch(const pluck_view* data, pluck_view_list indices,
                                       pluck_list axes, const pluck_index_options* options);

#ifdef __cplusplus
}
#endif
