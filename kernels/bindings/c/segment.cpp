#include <pluck/c/heads/segment.h>
#include <pluck/heads/segment.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

pluck_error pluck_segment_out(pluck_context* ctx, const pluck_view* scores, int axis,
                              pluck_tensor* labels, pluck_tensor* counts) {
  return run_kernel<segment_out>(ctx, scores, axis, labels, counts);
}
pluck_segment_shapes pluck_segment_shape(const pluck_view* scores, int axis) {
  return run_shapes_query<pluck_segment_shapes, segment_shape>(scores, axis);
}
pluck_scratch_size pluck_segment_scratch(const pluck_view* scores, int axis) {
  return run_query<segment_scratch>(scores, axis);
}
