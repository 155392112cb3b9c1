#include <pluck/c/heads/ctc.h>
#include <pluck/heads/ctc.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static CtcOptions to_options(const pluck_ctc_options& given) {
  return CtcOptions().set_blank(given.blank);
}

pluck_error pluck_ctc_out(pluck_context* ctx, const pluck_view* scores, const pluck_view* previous,
                          pluck_tensor* tokens, pluck_tensor* last, pluck_tensor* frames,
                          const pluck_ctc_options* options) {
  return run_kernel<ctc_out>(ctx, scores, previous, tokens, last, frames, options);
}
pluck_ctc_shapes pluck_ctc_shape(const pluck_view* scores, const pluck_view* previous,
                                 const pluck_ctc_options* options) {
  return run_shapes_query<pluck_ctc_shapes, ctc_shape>(scores, previous, options);
}
pluck_scratch_size pluck_ctc_scratch(const pluck_view* scores, const pluck_view* previous,
                                     const pluck_ctc_options* options) {
  return run_query<ctc_scratch>(scores, previous, options);
}
