// C: the distinct elements or slices of a tensor. The full contracts are in <pluck/unique.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_unique_options {
  /// Whether the result ascends, rather than keeping the order of first occurrence.
  bool sorted;
} pluck_unique_options;
#define PLUCK_UNIQUE_OPTIONS_INIT \
  { true }

/// The shapes of the outputs, at their largest.
typedef struct pluck_unique_shapes {
  pluck_shape values;
  pluck_shape first;
  pluck_shape inverse;
  pluck_shape counts;
} pluck_unique_shapes;

/// The distinct slices along `axis`, or elements with PLUCK_ALL_AXES, like ONNX Unique. `first`,
/// `inverse` and `counts` may be null. Needs scratch.
pluck_error pluck_unique_out(pluck_context* ctx, const pluck_view* data, pluck_optional_axis axis,
                             pluck_tensor* values, pluck_tensor* first, pluck_tensor* inverse,
                             pluck_tensor* counts, const pluck_unique_options* options);
pluck_unique_shapes pluck_unique_shape(const pluck_view* data, pluck_optional_axis axis,
                                       const pluck_unique_options* options);
pluck_scratch_size pluck_unique_scratch(const pluck_view* data, pluck_optional_axis axis,
                                        const pluck_unique_options* options);

#ifdef __cplusplus
}
#endif
