// SPDX-License-Identifier: Apache-2.0
// The operators that compare or sum along an axis.
#include <executorch/runtime/core/exec_aten/util/scalar_type_util.h>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

template <auto kKernel>
EtTensor& find_position(OperatorCall&& call, const EtTensor& self, std::optional<std::int64_t> dim,
                        bool keepdim, EtTensor& out) {
  const TensorView data = call.view(self);
  const OptionalAxis axis = dim ? OptionalAxis(saturate<int>(*dim)) : all_axes;
  const auto options = ExtremeOptions().set_keepdims(keepdim);
  kKernel(call.ctx(), data, axis, call.result(out, argmax_shape(data, axis, options)), options);
  return out;
}

template <auto kKernel>
EtPair find_extreme(OperatorCall&& call, const EtTensor& self, std::int64_t dim, bool keepdim,
                    EtTensor& values, EtTensor& indices) {
  const TensorView data = call.view(self);
  const int axis = saturate<int>(dim);
  const auto options = ExtremeOptions().set_keepdims(keepdim);
  const Shape shape = max_shape(data, axis, options);
  kKernel(call.ctx(), data, axis, call.result(values, shape), call.result(indices, shape), options);
  return {values, indices};
}

int category(EtDtype dtype) {
  if (executorch::runtime::isFloatingType(dtype)) return 2;
  return dtype == EtDtype::Bool ? 0 : 1;
}

// `torch.result_type`: a 0-d tensor widens the other's dtype only to a higher category.
EtDtype promoted(OperatorCall& call, const EtTensor& table, const EtTensor& values) {
  const EtDtype a = table.scalar_type();
  const EtDtype b = values.scalar_type();
  if (a == b || (values.dim() == 0 && category(b) <= category(a))) return a;
  // ExecuTorch would abort on these.
  const auto can_promote = [](const EtTensor& tensor) {
    return is_supported(tensor) &&
           !executorch::runtime::isBarebonesUnsignedType(tensor.scalar_type());
  };
  if (!call.require(can_promote(table) && can_promote(values), Error::invalid_dtype, "self",
                    static_cast<std::int64_t>(call.view(values).dtype()))) {
    return a;
  }
  return executorch::runtime::promoteTypes(a, b);
}

// Likewise for a scalar.
EtDtype promoted(OperatorCall& /*call*/, const EtTensor& table, const EtScalar& value) {
  EtDtype own = value.isBoolean() ? EtDtype::Bool : EtDtype::Long;
  if (value.isFloatingPoint()) own = EtDtype::Float;
  return category(own) > category(table.scalar_type()) ? own : table.scalar_type();
}

// `self` is a tensor or a scalar.
template <class Values>
EtTensor& search(OperatorCall& call, const EtTensor& sorted, const Values& self, bool right,
                 const std::optional<EtTensor>& sorter, EtTensor& out) {
  const EtDtype dtype = promoted(call, sorted, self);
  Slot slots[2];
  TensorView table = call.converted(sorted, dtype, slots[0]);
  TensorView values;
  if constexpr (std::is_same_v<Values, EtScalar>) {
    values = OperatorCall::wrapped(self, table.dtype(), slots[1]);
  } else {
    values = call.converted(self, dtype, slots[1]);
  }
  if (sorter) {
    Tensor in_order = call.temporary(dtype, table.shape());
    gather_elements_out(call.ctx(), table, call.view(*sorter), -1, in_order,
                        IndexOptions().set_wrap_negative(false));
    table = in_order;
  }
  pluck::searchsorted_out(call.ctx(), table, values, call.result(out, values.shape()),
                          SearchsortedOptions().set_right(right));
  return out;
}

bool is_right(OperatorCall& call, bool right, std::optional<std::string_view> side) {
  call.require(!side || side == "right" || (side == "left" && !right), Error::invalid_argument,
               "side");
  return right || side == "right";
}

template <class Values>
EtTensor& bucketize(OperatorCall&& call, const Values& self, const EtTensor& boundaries, bool right,
                    EtTensor& out) {
  call.require(boundaries.dim() == 1, Error::shape_mismatch, "boundaries", boundaries.dim(), 1);
  return search(call, boundaries, self, right, std::nullopt, out);
}

// Converts floats to narrow integers by way of i32, so that they wrap as in PyTorch, where
// `cast_out` saturates. The views have one shape, and are not empty. Other calls do without its
// stack.
__attribute__((noinline)) void cast_wrapping(KernelContext& ctx, const TensorView& data,
                                             const Tensor& out) {
  constexpr std::ptrdiff_t kPiece = 64;
  std::int32_t wide[kPiece];
  const std::ptrdiff_t length = data.rank() > 0 ? data.size(-1) : 1;
  for (std::ptrdiff_t row = 0; row < data.count() / length; ++row) {
    TensorView from = data.rank() > 0 ? data : data.unsqueeze(0);
    Tensor to = data.rank() > 0 ? out : out.unsqueeze(0);
    std::ptrdiff_t rest = row;
    for (int axis = data.rank() - 2; axis >= 0; rest /= data.size(axis--)) {
      from = from.select(axis, rest % data.size(axis));
      to = to.select(axis, rest % data.size(axis));
    }
    for (std::ptrdiff_t start = 0; start < length; start += kPiece) {
      const std::ptrdiff_t count = std::min(kPiece, length - start);
      Tensor piece = Tensor::fixed({wide, Dtype::i32}, count);
      cast_out(ctx, from.narrow(0, start, count), piece);
      cast_out(ctx, piece, to.narrow(0, start, count));
    }
  }
}

}  // namespace

EtTensor& argmax_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out) {
  return find_position<&pluck::argmax_out>({context, "argmax"}, self, dim, keepdim, out);
}

EtTensor& argmin_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out) {
  return find_position<&pluck::argmin_out>({context, "argmin"}, self, dim, keepdim, out);
}

EtPair max_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices) {
  return find_extreme<&pluck::max_out>({context, "max"}, self, dim, keepdim, values, indices);
}

EtPair min_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices) {
  return find_extreme<&pluck::min_out>({context, "min"}, self, dim, keepdim, values, indices);
}

EtPair topk_out(EtContext& context, const EtTensor& self, std::int64_t k, std::int64_t dim,
                bool largest, bool /*sorted*/, EtTensor& values, EtTensor& indices) {
  OperatorCall call(context, "topk");
  const TensorView data = call.view(self);
  // PyTorch gives a 0-d tensor back, even for k = 0.
  const auto count = saturate<std::ptrdiff_t>(data.rank() == 0 && k == 0 ? 1 : k);
  const auto options = TopkOptions().set_axis(saturate<int>(dim)).set_largest(largest);
  const Shape shape = topk_shape(data, count, options);
  call.offer_scratch(topk_scratch(data, count, Want::both, options));
  pluck::topk_out(call.ctx(), data, count, call.result(values, shape), call.result(indices, shape),
                  options);
  return {values, indices};
}

EtPair sort_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool descending,
                EtTensor& values, EtTensor& indices) {
  OperatorCall call(context, "sort");
  const TensorView data = call.view(self);
  const auto options = SortOptions().set_axis(saturate<int>(dim)).set_descending(descending);
  call.offer_scratch(sort_scratch(data, Want::both, options));
  pluck::sort_out(call.ctx(), data, call.result(values, data.shape()),
                  call.result(indices, data.shape()), options);
  return {values, indices};
}

EtPair sort_stable_out(EtContext& context, const EtTensor& self, std::optional<bool> /*stable*/,
                       std::int64_t dim, bool descending, EtTensor& values, EtTensor& indices) {
  return sort_out(context, self, dim, descending, values, indices);
}

EtTensor& searchsorted_out(EtContext& context, const EtTensor& sorted_sequence,
                           const EtTensor& self, bool /*out_int32*/, bool right,
                           std::optional<std::string_view> side,
                           const std::optional<EtTensor>& sorter, EtTensor& out) {
  OperatorCall call(context, "searchsorted");
  return search(call, sorted_sequence, self, is_right(call, right, side), sorter, out);
}

EtTensor& searchsorted_scalar_out(EtContext& context, const EtTensor& sorted_sequence,
                                  const EtScalar& self, bool /*out_int32*/, bool right,
                                  std::optional<std::string_view> side,
                                  const std::optional<EtTensor>& sorter, EtTensor& out) {
  OperatorCall call(context, "searchsorted");
  return search(call, sorted_sequence, self, is_right(call, right, side), sorter, out);
}

EtTensor& bucketize_out(EtContext& context, const EtTensor& self, const EtTensor& boundaries,
                        bool /*out_int32*/, bool right, EtTensor& out) {
  return bucketize({context, "bucketize"}, self, boundaries, right, out);
}

EtTensor& bucketize_scalar_out(EtContext& context, const EtScalar& self, const EtTensor& boundaries,
                               bool /*out_int32*/, bool right, EtTensor& out) {
  return bucketize({context, "bucketize"}, self, boundaries, right, out);
}

EtTensor& cumsum_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     std::optional<EtDtype> dtype, EtTensor& out) {
  OperatorCall call(context, "cumsum");
  TensorView data = call.view(self);
  Tensor sums = call.result(out, data.shape());
  call.require(!dtype || dtype == out.scalar_type(), Error::invalid_dtype, "out",
               static_cast<std::int64_t>(sums.dtype()));
  const int axis = saturate<int>(dim);
  const int axes = std::max(data.rank(), 1);
  call.require(axis >= -axes && axis < axes, Error::invalid_axis, "dim", dim, axes);
  // PyTorch converts first. Between integers, that makes no difference.
  if (data.dtype() != sums.dtype() && (is_floating(data.dtype()) || is_floating(sums.dtype()))) {
    if (has_data_dtype(Dtype::i32) && is_integer(sums.dtype()) && dtype_size(sums.dtype()) < 4 &&
        data.count() != 0) {
      cast_wrapping(call.ctx(), data, sums);
    } else {
      cast_out(call.ctx(), data, sums);
    }
    data = sums;
  }
  pluck::cumsum_out(call.ctx(), data, axis, sums);
  return out;
}

}  // namespace pluck::et::native
