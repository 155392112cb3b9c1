// C: moving the elements that a mask picks, and dropping repeats. The full contracts are in
// <pluck/masked.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The elements of `data` where `mask` is true, in row-major order. The two broadcast together.
pluck_error pluck_masked_select_out(pluck_context* ctx, const pluck_view* data,
                                    const pluck_view* mask, pluck_tensor* out);
pluck_shape pluck_masked_select_shape(const pluck_view* data, const pluck_view* mask);
pluck_scratch_size pluck_masked_select_scratch(const pluck_view* data, const pluck_view* mask);

/// The slices along `axis` where the 1-d `mask` is true, like ONNX Compress.
pluck_error pluck_compress_out(pluck_context* ctx, const pluck_view* data, const pluck_view* mask,
                               pluck_optional_axis axis, pluck_tensor* out);
pluck_shape pluck_compress_shape(const pluck_view* data, const pluck_view* mask,
                                 pluck_optional_axis axis);
pluck_scratch_size pluck_compress_scratch(const pluck_view* data, const pluck_view* mask,
                                          pluck_optional_axis axis);

/// A copy of `data` whose places where `mask` is true take the elements of `source`, in order.
/// `out` may be `data` itself.
pluck_error pluck_masked_scatter_out(pluck_context* ctx, const pluck_view* data,
                                     const pluck_view* mask, const pluck_view* source,
                                     pluck_tensor* out);
pluck_shape pluck_masked_scatter_shape(const pluck_view* data, const pluck_view* mask,
                                       const pluck_view* source);
pluck_scratch_size pluck_masked_scatter_scratch(const pluck_view* data, const pluck_view* mask,
                                                const pluck_view* source);

/// The first element of each run of equal elements, and its length unless `counts` is null.
pluck_error pluck_unique_consecutive_out(pluck_context* ctx, const pluck_view* data,
                                         pluck_tensor* values, pluck_tensor* counts);
pluck_shape pluck_unique_consecutive_shape(const pluck_view* data);
pluck_scratch_size pluck_unique_consecutive_scratch(const pluck_view* data);

#ifdef __cplusplus
}
#endif
