// C: running sums. The full contracts are in <pluck/cumsum.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_cumsum_options {
  /// Whether each sum leaves out its own element, so that the first is zero.
  bool exclusive;
  /// Whether the sums run from the end of the axis.
  bool reverse;
} pluck_cumsum_options;
#define PLUCK_CUMSUM_OPTIONS_INIT \
  { false, false }

/// The running sums along `axis`. `out` may be `data` itself.
pluck_error pluck_cumsum_out(pluck_context* ctx, const pluck_view* data, int axis,
                             pluck_tensor* out, const pluck_cumsum_options* options);
pluck_shape pluck_cumsum_shape(const pluck_view* data, int axis,
                               const pluck_cumsum_options* options);
pluck_scratch_size pluck_cumsum_scratch(const pluck_view* data, int axis,
                                        const pluck_cumsum_options* options);

#ifdef __cplusplus
}
#endif
