#include <pluck/c/softmax.h>
#include <pluck/softmax.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

static SoftmaxOptions to_options(const pluck_softmax_options& given) {
  return SoftmaxOptions().set_axis(given.axis).set_temperature(given.temperature);
}

pluck_error pluck_softmax_out(pluck_context* ctx, const pluck_view* data,
                              pluck_quantization quantization, pluck_tensor* out,
                              const pluck_softmax_options* options) {
  return run_kernel<softmax_out>(ctx, data, quantization, out, options);
}
pluck_shape pluck_softmax_shape(const pluck_view* data, pluck_quantization quantization,
                                const pluck_softmax_options* options) {
  return run_query<softmax_shape>(data, quantization, options);
}
pluck_scratch_size pluck_softmax_scratch(const pluck_view* data, pluck_quantization quantization,
                                         const pluck_softmax_options* options) {
  return run_query<softmax_scratch>(data, quantization, options);
}
