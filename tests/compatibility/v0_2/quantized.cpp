// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

static_assert(QuantizeOptions().rounding == Rounding::half_even);
static_assert(!FusedClampOptions().low && !FusedClampOptions().high);
static_assert(SoftmaxQuantizedOptions().beta == 1 && ActivationTableOptions().alpha == 0.01F);

// Programs keep these words in flash.
static_assert(sizeof PreparedAdd().words == 48 && sizeof PreparedSub().words == 48);
static_assert(sizeof PreparedMul().words == 48 && sizeof PreparedPrelu().words == 48);
static_assert(sizeof PreparedSquaredDifference().words == 48);
static_assert(sizeof PreparedRequantize().words == 288 && sizeof PreparedSoftmax().words == 1028);

namespace {

// The inputs stand for (1, 2) and (3, -1), and a result x is stored as 2 x + 10.
const std::int8_t kA[] = {2, 4};
const std::int8_t kB[] = {12, -4};
constexpr Quantization kOfA = {0.5F, 0};
constexpr Quantization kOfB = {0.25F, 0};
constexpr Quantization kOfOut = {0.5F, 10};
constexpr auto kClamp = FusedClampOptions().set_low(8).set_high(16);

void use_rounding() {
  const float halves[] = {0.5F, 1.5F, 2.5F};
  const float ones[] = {1, 1, 1};
  const TensorView data = vector_of(halves);
  const AxisQuantization along(0, vector_of(ones));
  const auto away = QuantizeOptions().set_rounding(Rounding::half_away);
  Result<std::int8_t> out;
  GIVES_WITH(quantize, (data, {}), out, away, 1, 2, 3);
  GIVES_WITH(quantize, (data, {}), out, QuantizeOptions(), 0, 2, 2);
  GIVES_WITH(quantize_per_axis, (data, along), out, away, 1, 2, 3);

  const QuantizeOptions unknown = {static_cast<Rounding>(200)};
  CHECK(quantize_shape(data, {}, unknown).error() == Error::invalid_argument);
  CHECK(quantize_per_axis_scratch(data, along, unknown).error == Error::invalid_argument);
}

void use_arithmetic() {
  const TensorView a = vector_of(kA);
  const TensorView b = vector_of(kB);
  Result<std::int8_t> out;
  GIVES(add_quantized, (a, b, kOfA, kOfB, kOfOut), out, 18, 12);
  GIVES(sub_quantized, (a, b, kOfA, kOfB, kOfOut), out, 6, 16);
  GIVES(mul_quantized, (a, b, kOfA, kOfB, kOfOut), out, 16, 6);
  GIVES_WITH(add_quantized, (a, b, kOfA, kOfB, kOfOut), out, kClamp, 16, 12);
  GIVES_WITH(sub_quantized, (a, b, kOfA, kOfB, kOfOut), out, kClamp, 8, 16);
  GIVES_WITH(mul_quantized, (a, b, kOfA, kOfB, kOfOut), out, kClamp, 16, 8);
  GIVES(squared_difference_quantized, (a, b, kOfA, kOfB, kOfOut), out, 18, 28);
  GIVES(prelu_quantized, (b, a, kOfB, kOfA, kOfOut), out, 16, 6);
  GIVES(requantize, (b, kOfB, kOfOut), out, 16, 8);
}

void use_prepared_arithmetic() {
  const TensorView a = vector_of(kA);
  const TensorView b = vector_of(kB);
  Result<std::int8_t> out;
  KernelContext ctx;

  PreparedAdd add{};
  add_quantized_prepare(ctx, Dtype::i8, kOfA, kOfB, kOfOut, add, kClamp);
  CHECK(add_quantized_run(ctx, a, b, add, out) == Error::ok && holds(out, {16, 12}));
  PreparedSub sub{};
  sub_quantized_prepare(ctx, Dtype::i8, kOfA, kOfB, kOfOut, sub, kClamp);
  CHECK(sub_quantized_run(ctx, a, b, sub, out) == Error::ok && holds(out, {8, 16}));
  PreparedMul mul{};
  mul_quantized_prepare(ctx, Dtype::i8, kOfA, kOfB, kOfOut, mul, kClamp);
  CHECK(mul_quantized_run(ctx, a, b, mul, out) == Error::ok && holds(out, {16, 8}));
  PreparedSquaredDifference square{};
  squared_difference_quantized_prepare(ctx, Dtype::i8, kOfA, kOfB, kOfOut, square);
  CHECK(squared_difference_quantized_run(ctx, a, b, square, out) == Error::ok &&
        holds(out, {18, 28}));
  PreparedPrelu prelu{};
  prelu_quantized_prepare(ctx, Dtype::i8, kOfB, kOfA, kOfOut, prelu);
  CHECK(prelu_quantized_run(ctx, b, a, prelu, out) == Error::ok && holds(out, {16, 6}));

  Result<std::uint8_t> unsigned_out;
  PreparedRequantize rescale{};
  requantize_prepare(ctx, Dtype::i8, Dtype::u8, kOfB, kOfOut, rescale);
  CHECK(requantize_run(ctx, b, rescale, unsigned_out) == Error::ok && holds(unsigned_out, {16, 8}));
}

void use_softmax() {
  // Logits that differ by log 3 give 1/4 and 3/4.
  const std::int8_t logits[] = {0, 1};
  const auto options = SoftmaxQuantizedOptions().set_beta(1.098612F);
  Result<std::int8_t> out;
  GIVES_WITH(softmax_quantized, (vector_of(logits), {}), out, options, -64, 64);

  KernelContext ctx;
  PreparedSoftmax prepared{};
  softmax_quantized_prepare(ctx, Dtype::i8, {}, prepared, options);
  CHECK(softmax_quantized_run(ctx, vector_of(logits).flip(0), prepared, out) == Error::ok);
  CHECK(holds(out, {64, -64}));
}

// Checks both ways to make a table, on the function's values at -2 and 1, in eighths.
template <TableFunction kFunction>
void use_table(double at_minus_two, double at_one) {
  const std::int8_t data[] = {-2, 1};
  const Quantization eighths = {0.125F, 0};
  const auto options = ActivationTableOptions().set_alpha(0.25F);
  std::int8_t memory[2][256] = {};
  Tensor table = Tensor::room(memory[0]);
  Tensor linked_alone = Tensor::room(memory[1]);
  Result<std::int8_t> out;

  KernelContext ctx = context_for(activation_table_scratch(kFunction, {}, eighths, options));
  CHECK(activation_table_out(ctx, kFunction, {}, eighths, table, options) == Error::ok);
  CHECK(activation_table_shape(kFunction, {}, eighths, options) == table.shape());
  GIVES(lookup, (vector_of(data), table), out, at_minus_two, at_one);
  CHECK(activation_table_out<kFunction>(ctx, {}, eighths, linked_alone, options) == Error::ok);
  GIVES(lookup, (vector_of(data), linked_alone), out, at_minus_two, at_one);
}

}  // namespace

void use_quantized() {
  use_rounding();
  use_arithmetic();
  use_prepared_arithmetic();
  use_softmax();
  use_table<TableFunction::sigmoid>(1, 6);
  use_table<TableFunction::tanh>(-8, 6);
  use_table<TableFunction::silu>(-2, 6);
  use_table<TableFunction::gelu>(0, 7);
  use_table<TableFunction::hard_swish>(-3, 5);
  use_table<TableFunction::leaky_relu>(-4, 8);
  use_table<TableFunction::exp>(1, 22);
}
