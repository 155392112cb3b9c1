// C: copying views, and choosing between two. The full contracts are in <pluck/copy.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Copies any view. Room takes the shape of `data`; into a fixed view, `data` broadcasts.
pluck_error pluck_copy_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* out);
pluck_shape pluck_copy_shape(const pluck_view* data);
pluck_scratch_size pluck_copy_scratch(const pluck_view* data);

/// A copy whose axis i is axis `perm[i]` of `data`.
pluck_error pluck_transpose_out(pluck_context* ctx, const pluck_view* data, pluck_list perm,
                                pluck_tensor* out);
pluck_shape pluck_transpose_shape(const pluck_view* data, pluck_list perm);
pluck_scratch_size pluck_transpose_scratch(const pluck_view* data, pluck_list perm);

/// Takes `a` where `mask` is not zero, and `b` elsewhere. All three broadcast together.
pluck_error pluck_where_out(pluck_context* ctx, const pluck_view* mask, const pluck_view* a,
                            const pluck_view* b, pluck_tensor* out);
pluck_shape pluck_where_shape(const pluck_view* mask, const pluck_view* a, const pluck_view* b);
pluck_scratch_size pluck_where_scratch(const pluck_view* mask, const pluck_view* a,
                                       const pluck_view* b);

#ifdef __cplusplus
}
#endif
