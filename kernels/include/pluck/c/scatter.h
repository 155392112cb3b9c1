// C: writing elements and slices by index. `out` becomes a copy of `data` with the updates applied,
// and may be `data` itself. The full contracts are in <pluck/scatter.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How an update meets what is in its place. Integers wrap; floats round after each step.
typedef uint8_t pluck_reduce;
enum {
  PLUCK_REDUCE_REPLACE,  ///< The last of several updates wins.
  PLUCK_REDUCE_ADD,
  PLUCK_REDUCE_MUL,
  PLUCK_REDUCE_MIN,  ///< A NaN spreads; a tie keeps what is there.
  PLUCK_REDUCE_MAX,  ///< Likewise.
  PLUCK_REDUCE_MEAN  ///< The sum divided by its terms. Integers floor; bool is refused.
};

typedef struct pluck_scatter_elements_options {
  bool wrap_negative;
  pluck_out_of_range out_of_range;
  pluck_reduce reduce;
  /// Whether a place's original value takes part. If not, its first update replaces it.
  bool include_self;
} pluck_scatter_elements_options;
#define PLUCK_SCATTER_ELEMENTS_OPTIONS_INIT \
  { true, PLUCK_OUT_OF_RANGE_ERROR, PLUCK_REDUCE_REPLACE, true }

/// Mirrors `pluck_gather_elements_out`, like `torch.scatter` and `scatter_reduce`.
pluck_error pluck_scatter_elements_out(pluck_context* ctx, const pluck_view* data,
                                       const pluck_view* indices, const pluck_view* updates,
                                       int axis, pluck_tensor* out,
                                       const pluck_scatter_elements_options* options);
pluck_shape pluck_scatter_elements_shape(const pluck_view* data, const pluck_view* indices,
                                         const pluck_view* updates, int axis,
                                         const pluck_scatter_elements_options* options);
pluck_scratch_size pluck_scatter_elements_scratch(const pluck_view* data, const pluck_view* indices,
                                                  const pluck_view* updates, int axis,
                                                  const pluck_scatter_elements_options* options);

typedef struct pluck_scatter_options {
  bool wrap_negative;
  pluck_out_of_range out_of_range;
  pluck_reduce reduce;
} pluck_scatter_options;
#define PLUCK_SCATTER_OPTIONS_INIT \
  { true, PLUCK_OUT_OF_RANGE_ERROR, PLUCK_REDUCE_REPLACE }

/// Mirrors `pluck_gather_out`, like `index_copy`, `index_add` or a write to a KV cache.
pluck_error pluck_scatter_slices_out(pluck_context* ctx, const pluck_view* data,
                                     const pluck_view* indices, const pluck_view* updates, int axis,
                                     pluck_tensor* out, const pluck_scatter_options* options);
pluck_shape pluck_scatter_slices_shape(const pluck_view* data, const pluck_view* indices,
                                       const pluck_view* updates, int axis,
                                       const pluck_scatter_options* options);
pluck_scratch_size pluck_scatter_slices_scratch(const pluck_view* data, const pluck_view* indices,
                                                const pluck_view* updates, int axis,
                                                const pluck_scatter_options* options);

/// Mirrors `pluck_gather_nd_out`, like ONNX ScatterND.
pluck_error pluck_scatter_nd_out(pluck_context* ctx, const pluck_view* data,
                                 const pluck_view* indices, const pluck_view* updates,
                                 pluck_tensor* out, const pluck_scatter_options* options);
pluck_shape pluck_scatter_nd_shape(const pluck_view* data, const pluck_view* indices,
                                   const pluck_view* updates, const pluck_scatter_options* options);
pluck_scratch_size pluck_scatter_nd_scratch(const pluck_view* data, const pluck_view* indices,
                                            const pluck_view* updates,
                                            const pluck_scatter_options* options);

/// Mirrors `pluck_index_out`, like `data[:, i, j] = values`.
pluck_error pluck_index_put_out(pluck_context* ctx, const pluck_view* data,
                                const pluck_view* values, pluck_view_list indices, pluck_list axes,
                                pluck_tensor* out, const pluck_scatter_options* options);
pluck_shape pluck_index_put_shape(const pluck_view* data, const pluck_view* values,
                                  pluck_view_list indices, pluck_list axes,
                                  const pluck_scatter_options* options);
pluck_scratch_size pluck_index_put_scratch(const pluck_view* data, const pluck_view* values,
                                           pluck_view_list indices, pluck_list axes,
                                           const pluck_scatter_options* options);

#ifdef __cplusplus
}
#endif
