// SPDX-License-Identifier: Apache-2.0
// The operators that reduce a tensor, or normalize it by its statistics.
#include <pluck/executorch_arithmetic.h>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

struct ReduceKernel {
  const char* name;
  Error (*run)(KernelContext&, const TensorView&, Output, const ReduceOptions&);
  Shape (*shape)(const TensorView&, const ReduceOptions&);
};

constexpr ReduceKernel kSum = {"sum", pluck::sum_out, sum_shape};
constexpr ReduceKernel kProd = {"prod", pluck::prod_out, prod_shape};
constexpr ReduceKernel kMean = {"mean", pluck::mean_out, mean_shape};
constexpr ReduceKernel kAmax = {"amax", pluck::amax_out, amax_shape};
constexpr ReduceKernel kAmin = {"amin", pluck::amin_out, amin_shape};
constexpr ReduceKernel kAny = {"any", pluck::any_out, any_shape};

// Without `dims`, all axes are reduced.
EtTensor& reduce(EtContext& context, const ReduceKernel& kernel, const EtTensor& self,
                 std::optional<EtInts> dims, bool keepdim, std::optional<EtDtype> dtype,
                 EtTensor& out) {
  OperatorCall call(context, kernel.name);
  const TensorView data = call.view(self);
  call.require(!dtype || dtype == out.scalar_type(), Error::invalid_dtype, "out",
               static_cast<std::int64_t>(call.dtype_for(out.scalar_type())));
  auto options = ReduceOptions().set_keepdims(keepdim);
  if (dims) options.set_axes(IntList::of(dims->data(), dims->size()));
  kernel.run(call.ctx(), data, call.result(out, kernel.shape(data, options)), options);
  return out;
}

// To most of ATen's reductions, an empty list means all axes.
std::optional<EtInts> unless_empty(std::optional<EtInts> dims) {
  return dims && !dims->empty() ? dims : std::nullopt;
}

// The first `kept` sizes of `shape`, and then ones up to `rank`.
Shape padded_with_ones(const Shape& shape, int kept, int rank) {
  std::ptrdiff_t sizes[kMaxRank] = {};
  for (int axis = 0; axis < rank; ++axis) sizes[axis] = axis < kept ? shape[axis] : 1;
  return Shape::of(sizes, static_cast<std::size_t>(rank));
}

// The norms take several steps, whose intermediate results need f32.
TensorView view_f32(OperatorCall& call, const EtTensor& tensor) {
  call.serves(tensor.scalar_type() == EtDtype::Float, "dtype");
  return call.view(tensor);
}

// A weight, a bias or a statistic, which must have `shape`, as a 1-d view.
OptionalInput parameter(OperatorCall& call, const std::optional<EtTensor>& tensor,
                        const Shape& shape, const char* name) {
  if (!tensor) return none;
  const TensorView values = view_f32(call, *tensor);
  call.require(values.shape() == shape, Error::shape_mismatch, name, values.count(), shape.count());
  return values.reshape(shape.count());
}

// `1 / sqrt(variance + epsilon)`.
void invert_deviation(KernelContext& ctx, const TensorView& variance, float epsilon, Tensor& out) {
  pluck::add_out(ctx, variance, TensorView(&epsilon, Shape()), out);
  pluck::rsqrt_out(ctx, out, out);
}

// Normalizes each row of the 2-d `rows`. ATen also returns their means and inverse deviations, and
// a kernel cannot tell that nothing reads those.
void normalize_rows(OperatorCall& call, const TensorView& rows, const OptionalInput& weight,
                    const OptionalInput& bias, double eps, const Shape& statistics, Tensor out,
                    EtTensor& mean, EtTensor& rstd) {
  KernelContext& ctx = call.ctx();
  const auto epsilon = static_cast<float>(eps);
  Tensor means = call.result(mean, statistics).reshape({rows.size(0), 1});
  Tensor scales = call.result(rstd, statistics).reshape({rows.size(0), 1});
  // `out` holds the squares until it is written.
  call.serves(out.data() != rows.data() || rows.count() == 0, "call in place");
  const auto each_row = ReduceOptions().set_axes({1}).set_keepdims(true);
  pluck::mean_out(ctx, rows, means, each_row);
  squared_difference_out(ctx, rows, means, out);
  pluck::mean_out(ctx, out, scales, each_row);
  invert_deviation(ctx, scales, epsilon, scales);
  pluck::layer_norm_out(ctx, rows, weight, bias, out, LayerNormOptions().set_epsilon(epsilon));
}

}  // namespace

EtTensor& sum_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim, bool keepdim,
                  std::optional<EtDtype> dtype, EtTensor& out) {
  return reduce(context, kSum, self, unless_empty(dim), keepdim, dtype, out);
}

EtTensor& mean_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                   bool keepdim, std::optional<EtDtype> dtype, EtTensor& out) {
  return reduce(context, kMean, self, unless_empty(dim), keepdim, dtype, out);
}

EtTensor& mean_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out) {
  return reduce(context, kMean, self, none, false, dtype, out);
}

EtTensor& prod_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                   std::optional<EtDtype> dtype, EtTensor& out) {
  return reduce(context, kProd, self, EtInts(dim), keepdim, dtype, out);
}

EtTensor& prod_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out) {
  return reduce(context, kProd, self, none, false, dtype, out);
}

EtTensor& amax_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out) {
  return reduce(context, kAmax, self, unless_empty(dim), keepdim, none, out);
}

EtTensor& amin_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out) {
  return reduce(context, kAmin, self, unless_empty(dim), keepdim, none, out);
}

EtTensor& max_all_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return reduce(context, kAmax, self, none, false, none, out);
}

EtTensor& min_all_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return reduce(context, kAmin, self, none, false, none, out);
}

EtTensor& any_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                  EtTensor& out) {
  return reduce(context, kAny, self, EtInts(dim), keepdim, none, out);
}

EtTensor& any_dims_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                       bool keepdim, EtTensor& out) {
  return reduce(context, kAny, self, dim, keepdim, none, out);
}

EtTensor& any_all_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return reduce(context, kAny, self, none, false, none, out);
}

EtTensor& softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                      bool half_to_float, EtTensor& out) {
  OperatorCall call(context, "_softmax");
  call.serves(!half_to_float, "half_to_float");
  const TensorView data = view_f32(call, self);
  pluck::softmax_out(call.ctx(), data, {}, call.result(out, data.shape()),
                     SoftmaxOptions().set_axis(saturate<int>(dim)));
  return out;
}

EtTensor& log_softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          bool half_to_float, EtTensor& out) {
  OperatorCall call(context, "_log_softmax");
  call.serves(!half_to_float, "half_to_float");
  const TensorView data = call.view(self);
  pluck::log_softmax_out(call.ctx(), data, call.result(out, data.shape()),
                         LogSoftmaxOptions().set_axis(saturate<int>(dim)));
  return out;
}

EtTriple layer_norm_out(EtContext& context, const EtTensor& input, EtInts normalized_shape,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        double eps, EtTensor& out, EtTensor& mean, EtTensor& rstd) {
  OperatorCall call(context, "native_layer_norm");
  const TensorView data = view_f32(call, input);
  const Shape line = Shape::of(normalized_shape.data(), normalized_shape.size());
  const int kept = data.rank() - line.rank();
  if (call.require(line.rank() > 0 && kept >= 0 &&
                       std::equal(line.begin(), line.end(), data.shape().begin() + kept),
                   Error::shape_mismatch, "normalized_shape", line.rank(), data.rank())) {
    const Shape statistics = padded_with_ones(data.shape(), kept, data.rank());
    const Shape rows = {statistics.count(), line.count()};
    normalize_rows(call, data.reshape(rows), parameter(call, weight, line, "weight"),
                   parameter(call, bias, line, "bias"), eps, statistics,
                   call.result(out, data.shape()).reshape(rows), mean, rstd);
  }
  return {out, mean, rstd};
}

EtTriple group_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        std::int64_t batch, std::int64_t channels, std::int64_t pixels,
                        std::int64_t groups, double eps, EtTensor& out, EtTensor& mean,
                        EtTensor& rstd) {
  OperatorCall call(context, "native_group_norm");
  const TensorView data = view_f32(call, input);
  Tensor planes = call.result(out, data.shape()).reshape({batch, channels, pixels});
  call.require(planes.count() != 0 && batch == data.size(0) && channels == data.size(1),
               Error::shape_mismatch, "input", data.size(1), channels);
  if (call.require(groups > 0 && channels % groups == 0, Error::invalid_argument, "group",
                   groups)) {
    const OptionalInput weights = parameter(call, weight, channels, "weight");
    const OptionalInput biases = parameter(call, bias, channels, "bias");
    const Shape rows = {batch * groups, channels / groups * pixels};
    normalize_rows(call, data.reshape(rows), none, none, eps, {batch, groups}, planes.reshape(rows),
                   mean, rstd);
    if (weights) pluck::mul_out(call.ctx(), planes, weights->unsqueeze(1), planes);
    if (biases) pluck::add_out(call.ctx(), planes, biases->unsqueeze(1), planes);
  }
  return {out, mean, rstd};
}

EtTriple batch_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        const EtTensor& running_mean, const EtTensor& running_var,
                        double /*momentum*/, double eps, EtTensor& out, EtTensor& mean,
                        EtTensor& rstd) {
  OperatorCall call(context, "_native_batch_norm_legit_no_training");
  KernelContext& ctx = call.ctx();
  const TensorView data = view_f32(call, input);
  call.require(data.rank() >= 2, Error::shape_mismatch, "input", data.rank(), 2);
  const std::ptrdiff_t channels = data.size(1);
  const OptionalInput weights = parameter(call, weight, channels, "weight");
  const OptionalInput biases = parameter(call, bias, channels, "bias");
  const OptionalInput means = parameter(call, running_mean, channels, "running_mean");
  const OptionalInput variances = parameter(call, running_var, channels, "running_var");
  const Tensor result = call.result(out, data.shape());
  // Only training gives statistics.
  call.result(mean, 0);
  call.result(rstd, 0);

  // A few channels at a time, so that their factors fit on the stack.
  constexpr std::ptrdiff_t kPiece = 64;
  float factors[kPiece];
  float terms[kPiece];
  for (std::ptrdiff_t start = 0; ctx.ok() && start < channels; start += kPiece) {
    const std::ptrdiff_t count = std::min(kPiece, channels - start);
    const Shape per_channel = padded_with_ones(count, 1, data.rank() - 1);
    const auto part_of = [&](const OptionalInput& all) {
      return all->narrow(0, start, count).reshape(per_channel);
    };
    Tensor scales = Tensor::fixed(factors, per_channel);
    invert_deviation(ctx, part_of(variances), static_cast<float>(eps), scales);
    if (weights) pluck::mul_out(ctx, scales, part_of(weights), scales);
    // As in PyTorch, the mean is folded into the bias, which saves a pass over the data.
    Tensor offsets = Tensor::fixed(terms, per_channel);
    pluck::mul_out(ctx, part_of(means), scales, offsets);
    if (biases) pluck::sub_out(ctx, offsets, part_of(biases), offsets);
    Tensor part = result.narrow(1, start, count);
    pluck::mul_out(ctx, data.narrow(1, start, count), scales, part);
    pluck::sub_out(ctx, part, offsets, part);
  }
  return {out, mean, rstd};
}

}  // namespace pluck::et::native
