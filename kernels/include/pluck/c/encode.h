// C: turning indices into one-hot rows, counts, coordinates and flat positions. The full contracts
// are in <pluck/encode.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Gives each index a row of `depth` elements along the new `axis`: `values[1]` at the index, and
/// `values[0]` elsewhere.
pluck_error pluck_one_hot_out(pluck_context* ctx, const pluck_view* indices,
                              const pluck_view* values, ptrdiff_t depth, int axis,
                              pluck_tensor* out, const pluck_index_options* options);
pluck_shape pluck_one_hot_shape(const pluck_view* indices, const pluck_view* values,
                                ptrdiff_t depth, int axis, const pluck_index_options* options);
pluck_scratch_size pluck_one_hot_scratch(const pluck_view* indices, const pluck_view* values,
                                         ptrdiff_t depth, int axis,
                                         const pluck_index_options* options);

/// Counts how often each position in [0, size) occurs among all of `indices`.
pluck_error pluck_bincount_out(pluck_context* ctx, const pluck_view* indices, ptrdiff_t size,
                               pluck_tensor* counts, const pluck_index_options* options);
pluck_shape pluck_bincount_shape(const pluck_view* indices, ptrdiff_t size,
                                 const pluck_index_options* options);
pluck_scratch_size pluck_bincount_scratch(const pluck_view* indices, ptrdiff_t size,
                                          const pluck_index_options* options);

/// Turns row-major positions in `shape` into coordinates, along a new last axis.
pluck_error pluck_unravel_index_out(pluck_context* ctx, const pluck_view* flat, pluck_list shape,
                                    pluck_tensor* coordinates);
pluck_shape pluck_unravel_index_shape(const pluck_view* flat, pluck_list shape);
pluck_scratch_size pluck_unravel_index_scratch(const pluck_view* flat, pluck_list shape);

/// The inverse, like `ravel_multi_index`.
pluck_error pluck_ravel_index_out(pluck_context* ctx, const pluck_view* coordinates,
                                  pluck_list shape, pluck_tensor* flat);
pluck_shape pluck_ravel_index_shape(const pluck_view* coordinates, pluck_list shape);
pluck_scratch_size pluck_ravel_index_scratch(const pluck_view* coordinates, pluck_list shape);

#ifdef __cplusplus
}
#endif
