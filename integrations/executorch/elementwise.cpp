// SPDX-License-Identifier: Apache-2.0
// The arithmetic operators and activations that work element by element.
#include <executorch/runtime/core/exec_aten/util/scalar_type_util.h>
#include <pluck/executorch_arithmetic.h>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

using UnaryKernel = Error (*)(KernelContext&, const TensorView&, Output);

struct BinaryKernel {
  const char* name;
  Error (*run)(KernelContext&, const TensorView&, const TensorView&, Output);
  Shape (*shape)(const TensorView&, const TensorView&);
};

constexpr BinaryKernel kAdd = {"add", pluck::add_out, add_shape};
constexpr BinaryKernel kSub = {"sub", pluck::sub_out, sub_shape};
constexpr BinaryKernel kMul = {"mul", pluck::mul_out, mul_shape};
constexpr BinaryKernel kDiv = {"div", pluck::div_out, div_shape};
constexpr BinaryKernel kFloorDiv = {"floor_divide", floor_div_out, floor_div_shape};
constexpr BinaryKernel kFloorMod = {"remainder", floor_mod_out, floor_mod_shape};
constexpr BinaryKernel kMinimum = {"minimum", pluck::minimum_out, minimum_shape};
constexpr BinaryKernel kMaximum = {"maximum", pluck::maximum_out, maximum_shape};
constexpr BinaryKernel kAnd = {"logical_and", pluck::logical_and_out, logical_and_shape};
constexpr BinaryKernel kOr = {"logical_or", pluck::logical_or_out, logical_or_shape};

// Whether computing with `value` in `dtype` gives PyTorch's result. It promotes integers for a
// float, and keeps the scalar of f16 and bf16 in f32.
bool keeps_its_value(const EtScalar& value, Dtype dtype) {
  if (value.isBoolean() || !converts_to(value, dtype)) return false;
  const double real = real_of(value);
  if (is_integer(dtype)) return !value.isFloatingPoint() && (real >= 0 || is_signed_integer(dtype));
  const auto single = static_cast<float>(real);
  if (dtype == Dtype::f16) return static_cast<float>(executorch::aten::Half(single)) == single;
  if (dtype == Dtype::bf16) return static_cast<float>(executorch::aten::BFloat16(single)) == single;
  return true;
}

TensorView operand(OperatorCall& call, const EtTensor& tensor, EtDtype /*dtype*/, Slot& /*slot*/) {
  return call.view(tensor);
}

TensorView operand(OperatorCall& call, const EtScalar& value, EtDtype dtype, Slot& slot) {
  const Dtype own = call.dtype_for(dtype);
  call.serves(keeps_its_value(value, own), "scalar");
  return OperatorCall::wrapped(value, own, slot);
}

// At most one operand is a scalar. `unserved` names an argument that pluck has no kernel for.
template <class A, class B>
EtTensor& binary(EtContext& context, const BinaryKernel& kernel, const A& self, const B& other,
                 EtTensor& out, const char* unserved = nullptr) {
  OperatorCall call(context, kernel.name);
  call.serves(unserved == nullptr, unserved);
  Slot slot;
  const TensorView a = operand(call, self, out.scalar_type(), slot);
  const TensorView b = operand(call, other, out.scalar_type(), slot);
  kernel.run(call.ctx(), a, b, call.result(out, kernel.shape(a, b)));
  return out;
}

const char* unless_one(const EtScalar& alpha, const EtTensor& out) {
  const bool suits = alpha.isFloatingPoint()
                         ? executorch::runtime::isFloatingType(out.scalar_type())
                         : !alpha.isBoolean();
  return suits && real_of(alpha) == 1 ? nullptr : "alpha";
}

EtTensor& unary(EtContext& context, const char* name, UnaryKernel kernel, const EtTensor& self,
                EtTensor& out) {
  OperatorCall call(context, name);
  const TensorView data = call.view(self);
  kernel(call.ctx(), data, call.result(out, data.shape()));
  return out;
}

std::optional<double> bound(OperatorCall& call, const std::optional<EtScalar>& value, Dtype dtype) {
  if (!value) return std::nullopt;
  const double real = real_of(*value);
  // A double holds only some of the larger integers.
  const bool is_whole = !value->isFloatingPoint() && real > -0x1p53 && real < 0x1p53;
  call.serves(is_floating(dtype) ? converts_to(*value, dtype) : is_whole, "bound");
  return real;
}

EtTensor& clamp(OperatorCall&& call, const EtTensor& self, const std::optional<EtScalar>& low,
                const std::optional<EtScalar>& high, EtTensor& out) {
  const TensorView data = call.view(self);
  call.require(low || high, Error::invalid_argument, "min");
  const ClampOptions bounds = {bound(call, low, data.dtype()), bound(call, high, data.dtype())};
  pluck::clamp_out(call.ctx(), data, call.result(out, data.shape()), bounds);
  return out;
}

}  // namespace

EtTensor& add_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out) {
  return binary(context, kAdd, self, other, out, unless_one(alpha, out));
}

EtTensor& add_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out) {
  return binary(context, kAdd, self, other, out, unless_one(alpha, out));
}

EtTensor& sub_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out) {
  return binary(context, kSub, self, other, out, unless_one(alpha, out));
}

EtTensor& sub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out) {
  return binary(context, kSub, self, other, out, unless_one(alpha, out));
}

EtTensor& rsub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                          const EtScalar& alpha, EtTensor& out) {
  return binary(context, kSub, other, self, out, unless_one(alpha, out));
}

EtTensor& mul_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out) {
  return binary(context, kMul, self, other, out);
}

EtTensor& mul_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out) {
  return binary(context, kMul, self, other, out);
}

EtTensor& div_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out) {
  return binary(context, kDiv, self, other, out);
}

EtTensor& div_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out) {
  return binary(context, kDiv, self, other, out);
}

EtTensor& floor_divide_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                           EtTensor& out) {
  return binary(context, kFloorDiv, self, other, out);
}

EtTensor& remainder_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                        EtTensor& out) {
  return binary(context, kFloorMod, self, other, out);
}

EtTensor& remainder_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                               EtTensor& out) {
  return binary(context, kFloorMod, self, other, out);
}

EtTensor& minimum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out) {
  return binary(context, kMinimum, self, other, out);
}

EtTensor& maximum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out) {
  return binary(context, kMaximum, self, other, out);
}

EtTensor& logical_and_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                          EtTensor& out) {
  return binary(context, kAnd, self, other, out);
}

EtTensor& logical_or_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                         EtTensor& out) {
  return binary(context, kOr, self, other, out);
}

EtTensor& div_mode_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                       std::optional<std::string_view> rounding_mode, EtTensor& out) {
  return binary(context, rounding_mode ? kFloorDiv : kDiv, self, other, out,
                !rounding_mode || rounding_mode == "floor" ? nullptr : "rounding_mode");
}

EtTensor& pow_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& exponent,
                         EtTensor& out) {
  // pluck's `pow` may go through a logarithm, which is less exact than ExecuTorch's libm.
  const double power = real_of(exponent);
  if (power == 0.5) return unary(context, "pow", pluck::sqrt_out, self, out);
  if (power == -0.5) return unary(context, "pow", pluck::rsqrt_out, self, out);
  OperatorCall call(context, "pow");
  const TensorView data = call.view(self);
  call.serves(power == 2 || power == 3, "exponent");
  call.serves(is_floating(data.dtype()) || !exponent.isFloatingPoint(), "exponent");
  Tensor result = call.result(out, data.shape());
  call.serves(power == 2 || result.data() != data.data() || data.count() == 0, "call in place");
  pluck::mul_out(call.ctx(), data, data, result);
  if (power == 3) pluck::mul_out(call.ctx(), result, data, result);
  return out;
}

EtTensor& reciprocal_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return binary(context, kDiv, EtScalar(1.0), self, out);
}

EtTensor& neg_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "neg", pluck::neg_out, self, out);
}

EtTensor& abs_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "abs", pluck::abs_out, self, out);
}

EtTensor& logical_not_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "logical_not", pluck::logical_not_out, self, out);
}

EtTensor& floor_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "floor", pluck::floor_out, self, out);
}

EtTensor& ceil_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "ceil", pluck::ceil_out, self, out);
}

EtTensor& round_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "round", pluck::round_out, self, out);
}

EtTensor& sqrt_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "sqrt", pluck::sqrt_out, self, out);
}

EtTensor& rsqrt_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "rsqrt", pluck::rsqrt_out, self, out);
}

EtTensor& exp_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "exp", pluck::exp_out, self, out);
}

EtTensor& log_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "log", pluck::log_out, self, out);
}

EtTensor& sigmoid_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "sigmoid", pluck::sigmoid_out, self, out);
}

EtTensor& tanh_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "tanh", pluck::tanh_out, self, out);
}

EtTensor& silu_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "silu", pluck::silu_out, self, out);
}

EtTensor& hardswish_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return unary(context, "hardswish", hard_swish_out, self, out);
}

EtTensor& clamp_out(EtContext& context, const EtTensor& self, const std::optional<EtScalar>& min,
                    const std::optional<EtScalar>& max, EtTensor& out) {
  return clamp({context, "clamp"}, self, min, max, out);
}

EtTensor& hardtanh_out(EtContext& context, const EtTensor& self, const EtScalar& min,
                       const EtScalar& max, EtTensor& out) {
  return clamp({context, "hardtanh"}, self, min, max, out);
}

EtTensor& relu_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  return clamp({context, "relu"}, self, EtScalar(std::int64_t{0}), std::nullopt, out);
}

EtTensor& leaky_relu_out(EtContext& context, const EtTensor& self, const EtScalar& negative_slope,
                         EtTensor& out) {
  OperatorCall call(context, "leaky_relu");
  const TensorView data = call.view(self);
  call.serves(converts_to(negative_slope, data.dtype()), "negative_slope");
  pluck::leaky_relu_out(call.ctx(), data, call.result(out, data.shape()),
                        LeakyReluOptions().set_alpha(static_cast<float>(real_of(negative_slope))));
  return out;
}

EtTensor& gelu_out(EtContext& context, const EtTensor& self, std::string_view approximate,
                   EtTensor& out) {
  OperatorCall call(context, "gelu");
  const TensorView data = call.view(self);
  call.require(approximate == "none" || approximate == "tanh", Error::invalid_argument,
               "approximate");
  pluck::gelu_out(call.ctx(), data, call.result(out, data.shape()),
                  GeluOptions().set_approximate(approximate == "tanh"));
  return out;
}

}  // namespace pluck::et::native
