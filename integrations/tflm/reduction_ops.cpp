// SPDX-License-Identifier: Apache-2.0
// Ops that work along axes.
#include <algorithm>

#include "integrations/tflm/break_even.h"
#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

// TFLite lets an axis repeat. Whether the axes stay shows in the output's rank.
std::optional<ReduceOptions> reduction_of(const Node& node, int rank) {
  const IntList given = list_of(node.input(1));
  if (!given.ok()) return none;
  IntList axes;
  for (int i = 0; i < given.size(); ++i) {
    const int axis = resolve_axis(entry(given, i), rank);
    if (axis < 0) return none;
    if (std::find(axes.begin(), axes.end(), axis) == axes.end()) axes.push_back(axis);
  }
  return ReduceOptions{axes, node.declared().rank() == rank};
}

template <auto kShape, auto kKernel>
bool reduce(Node& node) {
  const TensorView data = node.input(0);
  const std::optional<ReduceOptions> options = reduction_of(node, data.rank());
  if (!options) return false;
  if (!node.preparing()) return succeeded(kKernel(node.ctx, data, node.output(), *options));
  return node.gives(kShape(data, *options), data.dtype()) && node.shares_quantization(0);
}

bool is_plain_number(Dtype dtype) { return dtype != Dtype::boolean && !is_quantized(dtype); }

template <auto kShape, auto kKernel>
bool reduce_numbers(Node& node) {
  return is_plain_number(node.input_dtype(0)) && reduce<kShape, kKernel>(node);
}

template <auto kShape, auto kKernel>
bool reduce_bools(Node& node) {
  return node.input_dtype(0) == Dtype::boolean && reduce<kShape, kKernel>(node);
}

struct Rescaling {
  Quantization from;
  Quantization to;
};

template <auto kShape, auto kKernel, auto kUnquantized>
bool reduce_quantized(Node& node) {
  if (node.input_dtype(0) != Dtype::i8) return kUnquantized(node);
  const TensorView data = node.input(0);
  const std::optional<ReduceOptions> options = reduction_of(node, data.rank());
  if (!options) return false;
  if (node.preparing()) {
    const Rescaling rescaling = {node.input_quantization(0), node.output_quantization()};
    return node.gives(kShape(data, rescaling.from, rescaling.to, *options), Dtype::i8) &&
           node.keep(rescaling);
  }
  const auto& [from, to] = node.state<Rescaling>();
  return succeeded(kKernel(node.ctx, data, from, to, node.output(), *options));
}

template <auto kShape, auto kKernel>
bool arg_extreme(Node& node) {
  const TensorView data = node.input(0);
  const std::optional<int> axis = integer_of(node.input(1));
  if (!axis) return false;
  const TensorView out = node.declared();
  const ExtremeOptions options = {out.rank() == data.rank()};
  if (!node.preparing()) return succeeded(kKernel(node.ctx, data, axis, node.output(), options));
  return is_data_dtype(data.dtype()) && is_index_dtype(out.dtype()) &&
         node.has_output(kShape(data, axis, options), out.dtype());
}

bool cumsum(Node& node) {
  const TensorView data = node.input(0);
  const std::optional<int> axis = integer_of(node.input(1));
  if (!axis || !is_plain_number(data.dtype())) return false;
  const CumsumOptions options = {node.options.exclusive, node.options.reverse};
  if (node.preparing()) return node.gives(cumsum_shape(data, *axis, options), data.dtype());
  return succeeded(cumsum_out(node.ctx, data, *axis, node.output(), options));
}

bool softmax_i8(Node& node, const TensorView& data) {
  using Prepared = PreparedSoftmax;
  if (!node.preparing()) {
    return succeeded(softmax_quantized_run(node.ctx, data, node.state<Prepared>(), node.output()));
  }
  const Quantization from = node.input_quantization(0);
  const Quantization to = node.output_quantization();
  const SoftmaxQuantizedOptions options = {node.options.beta};
  if (to.scale != 1.0F / 256 || to.zero_point != INT8_MIN ||
      !node.gives(softmax_quantized_shape(data, from, options), Dtype::i8)) {
    return false;
  }
  auto* prepared = node.allocate<Prepared>();
  return prepared != nullptr &&
         succeeded(softmax_quantized_prepare(node.ctx, Dtype::i8, from, *prepared, options));
}

bool gives_floats(const Node& node, const Shape& shape) {
  return node.input_dtype(0) == Dtype::f32 && node.gives(shape, Dtype::f32);
}

bool softmax(Node& node) {
  const TensorView data = node.input(0);
  if (data.dtype() == Dtype::i8) return softmax_i8(node, data);
  const SoftmaxOptions options = {-1, 1 / node.options.beta};
  if (node.preparing()) return gives_floats(node, softmax_shape(data, {}, options));
  return succeeded(softmax_out(node.ctx, data, {}, node.output(), options));
}

bool log_softmax(Node& node) {
  if (node.preparing()) return gives_floats(node, log_softmax_shape(node.input(0)));
  return succeeded(log_softmax_out(node.ctx, node.input(0), node.output()));
}

bool l2_normalization(Node& node) {
  constexpr L2NormalizeOptions kOptions = {-1, 1e-6F};
  const TensorView data = node.input(0);
  if (!node.preparing())
    return succeeded(l2_normalize_out(node.ctx, data, node.output(), kOptions));
  return node.options.activation == FusedActivation::linear &&
         gives_floats(node, l2_normalize_shape(data, kOptions));
}

}  // namespace

using namespace break_even;  // NOLINT(google-build-using-namespace)

const Op kMean = {40, 2,
                  reduce_quantized<mean_quantized_shape, mean_quantized_out,
                                   reduce_numbers<mean_shape, mean_out>>,
                  from<kCostly>};
const Op kSum = {
    74, 2,
    reduce_quantized<sum_quantized_shape, sum_quantized_out, reduce_numbers<sum_shape, sum_out>>,
    from<kCostly>};
const Op kReduceProd = {81, 2, reduce_numbers<prod_shape, prod_out>};
const Op kReduceMax = {82, 2, reduce<amax_shape, amax_out>, from<kCostly>};
const Op kReduceMin = {89, 2, reduce<amin_shape, amin_out>, from<kCostly>};
const Op kReduceAny = {91, 2, reduce_bools<any_shape, any_out>};
const Op kReduceAll = {140, 2, reduce_bools<all_shape, all_out>, from<kCostly>};
const Op kArgMax = {56, 2, arg_extreme<argmax_shape, argmax_out>, from<kPlain>};
const Op kArgMin = {79, 2, arg_extreme<argmin_shape, argmin_out>, from<kPlain>};
const Op kCumsum = {128, 2, cumsum, from<kPlain>};
const Op kSoftmax = {25, 1, softmax, from<kCostly>};
const Op kLogSoftmax = {50, 1, log_softmax, from<kCostly>};
const Op kL2Normalization = {11, 1, l2_normalization, from<kPlain>};

}  // namespace pluck::tflm
