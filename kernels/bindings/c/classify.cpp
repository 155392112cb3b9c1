#include <pluck/c/heads/classify.h>
#include <pluck/heads/classify.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

PLUCK_SAME_VALUE(PLUCK_ACTIVATION_SOFTMAX, Activation::softmax);
PLUCK_SAME_VALUE(PLUCK_ACTIVATION_SIGMOID, Activation::sigmoid);
PLUCK_SAME_VALUE(PLUCK_ACTIVATION_IDENTITY, Activation::identity);

static ClassifyOptions to_options(const pluck_classify_options& given) {
  return ClassifyOptions().set_activation(static_cast<Activation>(given.activation));
}

pluck_error pluck_classify_out(pluck_context* ctx, const pluck_view* scores,
                               pluck_quantization quantization, ptrdiff_t k, pluck_tensor* labels,
                               pluck_tensor* probabilities, const pluck_classify_options* options) {
  return run_kernel<classify_out>(ctx, scores, quantization, k, labels, probabilities, options);
}
pluck_shape pluck_classify_shape(const pluck_view* scores, pluck_quantization quantization,
                                 ptrdiff_t k, const pluck_classify_options* options) {
  return run_query<classify_shape>(scores, quantization, k, options);
}
pluck_scratch_size pluck_classify_scratch(const pluck_view* scores, pluck_quantization quantization,
                                          ptrdiff_t k, const pluck_classify_options* options) {
  return run_query<classify_scratch>(scores, quantization, k, options);
}
