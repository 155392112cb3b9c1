// C: a class for each pixel. The full contracts are in <pluck/heads/segment.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The shapes of the outputs, at their largest.
typedef struct pluck_segment_shapes {
  pluck_shape labels;
  pluck_shape counts;
} pluck_segment_shapes;

/// The best class along `axis`, and the pixels in each class unless `counts` is null.
pluck_error pluck_segment_out(pluck_context* ctx, const pluck_view* scores, int axis,
                              pluck_tensor* labels, pluck_tensor* counts);
pluck_segment_shapes pluck_segment_shape(const pluck_view* scores, int axis);
pluck_scratch_size pluck_segment_scratch(const pluck_view* scores, int axis);

#ifdef __cplusplus
}
#endif
