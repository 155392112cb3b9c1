#include <pluck/c/heads/sample.h>
#include <pluck/heads/sample.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

static SampleOptions to_options(const pluck_sample_options& given) {
  return SampleOptions()
      .set_temperature(given.temperature)
      .set_top_k(if_given(given.has_top_k, given.top_k))
      .set_top_p(given.top_p)
      .set_min_p(given.min_p)
      .set_max_candidates(given.max_candidates);
}

pluck_error pluck_sample_out(pluck_context* ctx, const pluck_view* scores,
                             pluck_quantization quantization, float random, pluck_tensor* token,
                             pluck_tensor* truncated, const pluck_sample_options* options) {
  return run_kernel<sample_out>(ctx, scores, quantization, random, token, truncated, options);
}
pluck_shape pluck_sample_shape(const pluck_view* scores, pluck_quantization quantization,
                               float random, const pluck_sample_options* options) {
  return run_query<sample_shape>(scores, quantization, random, options);
}
pluck_scratch_size pluck_sample_scratch(const pluck_view* scores, pluck_quantization quantization,
                                        float random, const pluck_sample_options* options) {
  return run_query<sample_scratch>(scores, quantization, random, options);
}
