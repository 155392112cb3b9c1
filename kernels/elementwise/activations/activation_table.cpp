// SPDX-License-Identifier: Apache-2.0
#include <pluck/lookup.h>

#include <algorithm>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/checks/data_roles.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/running_address.h"
#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/byte_lookup.h"
#include "kernels/elementwise/activations/loops/scalar_math.h"

namespace pluck {
namespace detail {
namespace {

// The share of the normal distribution that lies below x. A small scale magnifies its lower tail,
// where the float kernel bounds only the absolute error. The polynomial is a minimax fit.
float normal_distribution(float x) {
  const float t = 4 / (4 + vmagnitude(x).raw);
  const float tail = scalar_exp(x * x / -2) *
                     vpolynomial(t, -0.029847473F, 0.046657857F, 0.07406522F, 0.012379267F,
                                 0.1119046F, 0.08396588F, 0.101233475F, 0.09964094F, 0.0F)
                         .raw;
  return bits_of(x) < 0 ? tail : 1 - tail;
}

using FloatFunction = float (*)(float x, float alpha);

// Where one gives a NaN, at -inf, its limit is 0.
template <TableFunction kFunction>
float evaluate(float x, [[maybe_unused]] float alpha) {
  const Scalar<float> lane = x;
  if constexpr (kFunction == TableFunction::sigmoid) return baseline::sigmoid_lanes(lane).raw;
  if constexpr (kFunction == TableFunction::tanh) return baseline::tanh_lanes(lane).raw;
  if constexpr (kFunction == TableFunction::silu) return x * baseline::sigmoid_lanes(lane).raw;
  if constexpr (kFunction == TableFunction::gelu) return x * normal_distribution(x);
  if constexpr (kFunction == TableFunction::hard_swish) return baseline::hard_swish_lanes(lane).raw;
  if constexpr (kFunction == TableFunction::leaky_relu)
    return baseline::prelu_lanes(lane, alpha).raw;
  return scalar_exp(x);
}

FloatFunction float_function(TableFunction function) {
  switch (function) {
    case TableFunction::sigmoid: return evaluate<TableFunction::sigmoid>;
    case TableFunction::tanh: return evaluate<TableFunction::tanh>;
    case TableFunction::silu: return evaluate<TableFunction::silu>;
    case TableFunction::gelu: return evaluate<TableFunction::gelu>;
    case TableFunction::hard_swish: return evaluate<TableFunction::hard_swish>;
    case TableFunction::leaky_relu: return evaluate<TableFunction::leaky_relu>;
    default: return evaluate<TableFunction::exp>;
  }
}

struct TableSpec {
  TableFunction function;
  float alpha;
  Quantization data;
  Quantization out;
};

bool plan(Call& call, const TableSpec& spec) {
  return check_enum(call, spec.function, TableFunction::exp, "function") &&
         check_not_nan(call, spec.alpha, "alpha") &&
         check_scale(call, spec.data.scale, "data_scale") &&
         check_scale(call, spec.out.scale, "out_scale");
}

// `spec` is a copy, which the stores cannot change.
void fill(const Tensor& table, const TableSpec spec, FloatFunction function) {
  // `vround` takes a tie to even, so ties are first nudged away from zero.
  constexpr float kNudge = 1 + 0x1p-22F;
  const int32_t least = least_value(table.dtype());
  const int32_t low = least - spec.out.zero_point;
  const int32_t first = least - spec.data.zero_point;
  const std::ptrdiff_t step = step_of(table, 0);
  std::uintptr_t to = address_of(bytes_of(table));
  for (int32_t level = first; level != first + kTableEntries; ++level) {
    const float value = function(static_cast<float>(level) * spec.data.scale, spec.alpha);
    // A NaN converts to 0.
    const int32_t steps = vround(value / spec.out.scale * kNudge).raw;
    store_at(to, static_cast<Byte>(std::clamp(steps, low, low + UINT8_MAX) + spec.out.zero_point));
    to += static_cast<std::uintptr_t>(step);
  }
}

Error make_table(KernelContext& ctx, const TableSpec& spec, FloatFunction function, Tensor& table) {
  Call call(ctx, "activation_table");
  const Shape shape{kTableEntries};
  if (call.output_dtype(table, kByteData, "table") && plan(call, spec) &&
      check_zero_point(call, spec.data.zero_point, table.dtype(), "data_zero_point") &&
      check_zero_point(call, spec.out.zero_point, table.dtype(), "out_zero_point") &&
      call.place(table, shape, "table")) {
    set_shape(table, shape);
    fill(table, spec, function);
  }
  return call.finish();
}

}  // namespace
}  // namespace detail

using namespace detail;

Error activation_table_out(KernelContext& ctx, TableFunction function,
                           Quantization data_quantization, Quantization out_quantization,
                           Output table, const ActivationTableOptions& options) {
  return make_table(ctx, {function, options.alpha, data_quantization, out_quantization},
                    float_function(function), *table);
}

template <TableFunction kFunction>
Error activation_table_out(KernelContext& ctx, Quantization data_quantization,
                           Quantization out_quantization, Output table,
                           const ActivationTableOptions& options) {
  return make_table(ctx, {kFunction, options.alpha, data_quantization, out_quantization},
                    evaluate<kFunction>, *table);
}

#define PLUCK_TABLE_OF(function)                                \
  template Error activation_table_out<TableFunction::function>( \
      KernelContext&, Quantization, Quantization, Output, const ActivationTableOptions&)
PLUCK_TABLE_OF(sigmoid);
PLUCK_TABLE_OF(tanh);
PLUCK_TABLE_OF(silu);
PLUCK_TABLE_OF(gelu);
PLUCK_TABLE_OF(hard_swish);
PLUCK_TABLE_OF(leaky_relu);
PLUCK_TABLE_OF(exp);
#undef PLUCK_TABLE_OF

Shape activation_table_shape(TableFunction function, Quantization data_quantization,
                             Quantization out_quantization, const ActivationTableOptions& options) {
  Query query;
  plan(query.call(), {function, options.alpha, data_quantization, out_quantization});
  return query.answer(Shape{kTableEntries});
}

ScratchSize activation_table_scratch(TableFunction function, Quantization data_quantization,
                                     Quantization out_quantization,
                                     const ActivationTableOptions& options) {
  return no_scratch(activation_table_shape(function, data_quantization, out_quantization, options));
}

}  // namespace pluck
