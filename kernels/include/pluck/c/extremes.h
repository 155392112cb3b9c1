// C: the greatest and least elements along an axis. The full contracts are in <pluck/extremes.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_extreme_options {
  /// Whether the reduced axis stays, with size 1. With PLUCK_ALL_AXES, every axis does.
  bool keepdims;
  /// Whether the highest of tied indices wins, rather than the lowest.
  bool select_last;
} pluck_extreme_options;
#define PLUCK_EXTREME_OPTIONS_INIT \
  { false, false }

/// The position of the greatest element along `axis`; with PLUCK_ALL_AXES, its row-major index.
pluck_error pluck_argmax_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* indices, const pluck_extreme_options* options);
pluck_shape pluck_argmax_shape(const pluck_view* data, pluck_optional_axis axis,
                               const pluck_extreme_options* options);
pluck_scratch_size pluck_argmax_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_extreme_options* options);

/// The position of the least element, likewise.
pluck_error pluck_argmin_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* indices, const pluck_extreme_options* options);
pluck_shape pluck_argmin_shape(const pluck_view* data, pluck_optional_axis axis,
                               const pluck_extreme_options* options);
pluck_scratch_size pluck_argmin_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_extreme_options* options);

/// The greatest element, and its position unless `indices` is null.
pluck_error pluck_max_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                          pluck_tensor* values, pluck_tensor* indices,
                          const pluck_extreme_options* options);
pluck_shape pluck_max_shape(const pluck_view* data, pluck_optional_axis axis,
                            const pluck_extreme_options* options);
pluck_scratch_size pluck_max_scratch(const pluck_view* data, pluck_optional_axis axis,
                                     const pluck_extreme_options* options);

/// The least element, likewise.
pluck_error pluck_min_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                          pluck_tensor* values, pluck_tensor* indices,
                          const pluck_extreme_options* options);
pluck_shape pluck_min_shape(const pluck_view* data, pluck_optional_axis axis,
                            const pluck_extreme_options* options);
pluck_scratch_size pluck_min_scratch(const pluck_view* data, pluck_optional_axis axis,
                                     const pluck_extreme_options* options);

#ifdef __cplusplus
}
#endif
