// C: from one dtype to another. The full contracts are in <pluck/cast.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Converts to the dtype of `out`. From float to integer it truncates and saturates, with NaN as 0.
pluck_error pluck_cast_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* out);
pluck_shape pluck_cast_shape(const pluck_view* data);
pluck_scratch_size pluck_cast_scratch(const pluck_view* data);

#ifdef __cplusplus
}
#endif
