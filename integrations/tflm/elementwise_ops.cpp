// SPDX-License-Identifier: Apache-2.0
// Arithmetic, activations, conversions, comparisons and selection.
#include "integrations/tflm/break_even.h"
#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

// Two inputs

using BinaryShape = Shape (*)(const TensorView&, const TensorView&);
using BinaryKernel = Error (*)(KernelContext&, const TensorView&, const TensorView&, Output);

// For any dtype whose elements can be taken at face value.
template <BinaryShape kShape, BinaryKernel kKernel>
bool binary(Node& node) {
  const TensorView a = node.input(0);
  const TensorView b = node.input(1);
  if (node.preparing()) return node.gives(kShape(a, b), a.dtype());
  return succeeded(kKernel(node.ctx, a, b, node.output()));
}

// TFLM's kernels disagree on whether plain integers have a fused activation.
template <BinaryShape kShape, BinaryKernel kKernel>
bool unquantized(Node& node) {
  if (!node.preparing()) return binary<kShape, kKernel>(node) && activate(node);
  return (node.input_dtype(0) == Dtype::f32 ||
          node.options.activation == FusedActivation::linear) &&
         binary<kShape, kKernel>(node);
}

template <class Prepared, auto kPrepare, auto kRun, bool kIsFused>
bool quantized(Node& node) {
  const TensorView a = node.input(0);
  const TensorView b = node.input(1);
  if (!node.preparing())
    return succeeded(kRun(node.ctx, a, b, node.state<Prepared>(), node.output()));
  // All binary kernels broadcast alike.
  if (!node.gives(maximum_shape(a, b), a.dtype())) return false;
  Prepared prepared = {};
  const auto prepare = [&](const auto&... bounds) {
    return succeeded(kPrepare(node.ctx, a.dtype(), node.input_quantization(0),
                              node.input_quantization(1), node.output_quantization(), prepared,
                              bounds...)) &&
           node.keep(prepared);
  };
  if constexpr (kIsFused) {
    const std::optional<FusedClampOptions> bounds = quantized_bounds(node);
    return bounds && prepare(*bounds);
  } else {
    return prepare();
  }
}

template <auto kQuantized, auto kUnquantized>
bool either(Node& node) {
  return is_quantized(node.input_dtype(0)) ? kQuantized(node) : kUnquantized(node);
}

template <auto kServe>
bool on_bools(Node& node) {
  return node.input_dtype(0) == Dtype::boolean && kServe(node);
}

// TFLM rescales quantized inputs before it compares them, which can make unequal ones equal.
template <Relation kRelation>
bool comparison(Node& node) {
  const TensorView a = node.input(0);
  const TensorView b = node.input(1);
  if (!node.preparing()) return succeeded(compare_out(node.ctx, a, b, kRelation, node.output()));
  return !is_quantized(a.dtype()) && is_data_dtype(a.dtype()) &&
         node.has_output(compare_shape(a, b, kRelation), Dtype::boolean);
}

bool choose(Node& node, const TensorView& mask) {
  const TensorView a = node.input(1);
  const TensorView b = node.input(2);
  if (!node.preparing()) return succeeded(where_out(node.ctx, mask, a, b, node.output()));
  return mask.dtype() == Dtype::boolean && node.gives(where_shape(mask, a, b), a.dtype());
}

bool select_v2(Node& node) { return choose(node, node.input(0)); }

// Here a 1-d mask runs along the first axis, not the last.
bool select(Node& node) {
  TensorView mask = node.input(0);
  if (mask.rank() == 1) {
    for (int rank = node.input(1).rank(); rank > 1; --rank) mask = mask.unsqueeze(-1);
  }
  return choose(node, mask);
}

// One input

using UnaryKernel = Error (*)(KernelContext&, const TensorView&, Output);

bool keeps_shape(const Node& node, Dtype from, Dtype to) {
  const TensorView data = node.input(0);
  return data.dtype() == from && is_data_dtype(from) && node.gives(data.shape(), to);
}

template <UnaryKernel kKernel, Dtype kDtype = Dtype::f32>
bool unary(Node& node) {
  if (node.preparing()) return keeps_shape(node, kDtype, kDtype);
  return succeeded(kKernel(node.ctx, node.input(0), node.output()));
}

Error square(KernelContext& ctx, const TensorView& data, Output out) {
  return mul_out(ctx, data, data, out);
}

Error relu(KernelContext& ctx, const TensorView& data, Output out) {
  return clamp_out(ctx, data, out, {0.0, none});
}

Error relu6(KernelContext& ctx, const TensorView& data, Output out) {
  return clamp_out(ctx, data, out, {0.0, 6.0});
}

bool leaky_relu(Node& node) {
  const LeakyReluOptions options = {node.options.alpha};
  const TensorView data = node.input(0);
  if (!node.preparing()) return succeeded(leaky_relu_out(node.ctx, data, node.output(), options));
  return node.gives(leaky_relu_shape(data, options), data.dtype());
}

bool gelu(Node& node) {
  if (node.preparing()) return keeps_shape(node, Dtype::f32, Dtype::f32);
  return succeeded(gelu_out(node.ctx, node.input(0), node.output(), {node.options.approximate}));
}

struct Table {
  std::int8_t entries[kTableSize];
};

bool look_up(Node& node) {
  const TensorView table(node.state<Table>().entries, {kTableSize});
  return succeeded(lookup_out(node.ctx, node.input(0), table, node.output()));
}

// The table comes from the firmware's own kernel, and so gives its bytes.
bool stock_table(Node& node) {
  if (!node.preparing()) return look_up(node);
  if (!node.has_stock_kernel() || !keeps_shape(node, Dtype::i8, Dtype::i8)) {
    return false;
  }
  auto* table = node.allocate<Table>();
  return table != nullptr && node.tabulate_stock_kernel(table->entries);
}

bool gelu_table(Node& node) {
  if (!node.preparing()) return look_up(node);
  auto* table = keeps_shape(node, Dtype::i8, Dtype::i8) ? node.allocate<Table>() : nullptr;
  if (table == nullptr) return false;
  for (int i = 0; i < kTableSize; ++i) table->entries[i] = static_cast<std::int8_t>(i + INT8_MIN);
  const Quantization from = node.input_quantization(0);
  const Quantization to = node.output_quantization();
  // A part at a time, to spare the stack.
  constexpr int kPart = 32;
  float buffer[kPart];
  Tensor reals = Tensor::fixed(buffer, {kPart});
  for (int first = 0; first < kTableSize; first += kPart) {
    Tensor part = Tensor::fixed(table->entries + first, {kPart});
    dequantize_out(node.ctx, part, from, reals);
    gelu_out(node.ctx, reals, reals, {node.options.approximate});
    quantize_out(node.ctx, reals, to, part, {Rounding::half_away});
  }
  return node.ctx.ok();
}

// Conversions

// A conversion of no elements checks the dtypes and the quantization.
Tensor nothing_of(Dtype dtype) { return Tensor::fixed(Buffer(nullptr, dtype, 0), {0}); }

template <Error (*kConvert)(KernelContext&, const TensorView&, Quantization, Output), bool kToFloat>
bool conversion(Node& node) {
  const TensorView data = node.input(0);
  if (!node.preparing()) {
    return succeeded(kConvert(node.ctx, data, node.state<Quantization>(), node.output()));
  }
  const Dtype to = node.declared().dtype();
  const Quantization quantization =
      kToFloat ? node.input_quantization(0) : node.output_quantization();
  return is_quantized(kToFloat ? data.dtype() : to) && node.has_output(data.shape(), to) &&
         succeeded(kConvert(node.ctx, nothing_of(data.dtype()), quantization, nothing_of(to))) &&
         node.keep(quantization);
}

Error quantize(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out) {
  return quantize_out(ctx, data, quantization, out, {Rounding::half_away});
}

bool requantize(Node& node) {
  const TensorView data = node.input(0);
  if (!node.preparing()) {
    return succeeded(
        requantize_run(node.ctx, data, node.state<PreparedRequantize>(), node.output()));
  }
  const Dtype to = node.declared().dtype();
  PreparedRequantize prepared = {};
  return keeps_shape(node, data.dtype(), to) &&
         succeeded(requantize_prepare(node.ctx, data.dtype(), to, node.input_quantization(0),
                                      node.output_quantization(), prepared)) &&
         node.keep(prepared);
}

bool cast(Node& node) {
  if (node.preparing()) return keeps_shape(node, node.input_dtype(0), node.declared().dtype());
  return succeeded(cast_out(node.ctx, node.input(0), node.output()));
}

}  // namespace

using namespace break_even;  // NOLINT(google-build-using-namespace)

const Op kAdd = {0, 2,
                 either<quantized<PreparedAdd, add_quantized_prepare, add_quantized_run, true>,
                        unquantized<add_shape, add_out>>,
                 arithmetic<kPlain>};
const Op kSub = {41, 2,
                 either<quantized<PreparedSub, sub_quantized_prepare, sub_quantized_run, true>,
                        unquantized<sub_shape, sub_out>>,
                 by_dtype};
const Op kMul = {18, 2,
                 either<quantized<PreparedMul, mul_quantized_prepare, mul_quantized_run, true>,
                        unquantized<mul_shape, mul_out>>,
                 arithmetic<kQuick>};
const Op kSquaredDifference = {
    99, 2,
    either<quantized<PreparedSquaredDifference, squared_difference_quantized_prepare,
                     squared_difference_quantized_run, false>,
           binary<squared_difference_shape, squared_difference_out>>,
    by_dtype};
const Op kPrelu = {
    54, 2,
    either<quantized<PreparedPrelu, prelu_quantized_prepare, prelu_quantized_run, false>,
           binary<prelu_shape, prelu_out>>,
    by_dtype};
const Op kDiv = {42, 2, unquantized<div_shape, div_out>, from<kPlain>};
const Op kPow = {78, 2, binary<pow_shape, pow_out>};
const Op kFloorDiv = {90, 2, binary<floor_div_shape, floor_div_out>, from<kPlain>};
const Op kFloorMod = {95, 2, binary<floor_mod_shape, floor_mod_out>, from<kPlain>};
const Op kMaximum = {55, 2, binary<maximum_shape, maximum_out>, extreme};
const Op kMinimum = {57, 2, binary<minimum_shape, minimum_out>, extreme};
const Op kLogicalAnd = {86, 2, on_bools<binary<logical_and_shape, logical_and_out>>, from<kPlain>};
const Op kLogicalOr = {84, 2, on_bools<binary<logical_or_shape, logical_or_out>>, from<kPlain>};

const Op kEqual = {71, 2, comparison<Relation::equal>, comparing};
const Op kNotEqual = {72, 2, comparison<Relation::not_equal>, comparing};
const Op kLess = {58, 2, comparison<Relation::less>, comparing};
const Op kLessEqual = {63, 2, comparison<Relation::less_equal>, comparing};
const Op kGreater = {61, 2, comparison<Relation::greater>, comparing};
const Op kGreaterEqual = {62, 2, comparison<Relation::greater_equal>, comparing};
const Op kSelect = {64, 3, select};
const Op kSelectV2 = {123, 3, select_v2, from<kPlain>};

const Op kLogicalNot = {87, 1, unary<logical_not_out, Dtype::boolean>, from<kPlain>};
const Op kNeg = {59, 1, unary<neg_out>, from<kPlain>};
const Op kFloor = {8, 1, unary<floor_out>, from<kPlain>};
const Op kCeil = {104, 1, unary<ceil_out>, from<kPlain>};
const Op kRound = {116, 1, unary<round_out>, from<kPlain>};
const Op kSquare = {92, 1, unary<square>, from<kPlain>};
const Op kSqrt = {75, 1, unary<sqrt_out>, from<kPlain>};
const Op kRsqrt = {76, 1, unary<rsqrt_out>, from<kQuick>};
const Op kExp = {47, 1, unary<exp_out>, from<kCostly>};
const Op kLog = {73, 1, unary<log_out>, from<kCostly>};

const Op kAbs = {101, 1, either<stock_table, unary<abs_out>>, by_dtype};
const Op kLogistic = {14, 1, either<stock_table, unary<sigmoid_out>>, from<kCostly>};
const Op kTanh = {28, 1, either<stock_table, unary<tanh_out>>, from<kCostly>};
const Op kHardSwish = {117, 1, either<stock_table, unary<hard_swish_out>>, by_dtype};
const Op kRelu = {19, 1, either<stock_table, unary<relu>>, by_dtype};
const Op kRelu6 = {21, 1, either<stock_table, unary<relu6>>, from<kPlain>};
const Op kLeakyRelu = {98, 1, either<stock_table, leaky_relu>, by_dtype};
const Op kElu = {111, 1, stock_table, from<kPlain>};
const Op kGelu = {150, 1, either<gelu_table, gelu>};

const Op kQuantize = {114, 1, either<requantize, conversion<quantize, false>>, by_dtype};
const Op kDequantize = {6, 1, conversion<dequantize_out, true>, from<kPlain>};
const Op kCast = {53, 1, cast, from<kPlain>};

}  // namespace pluck::tflm
