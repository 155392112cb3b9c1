// SPDX-License-Identifier: Apache-2.0
// `name_prepare` and `name_run` against `name_out`, which the other suites check.
#include <pluck/pluck.h>
#include <pluck/pluck_c.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace pluck::test {
namespace {

using std::int16_t;
using std::int8_t;
using std::uint8_t;

// All pairs of bytes, but for on a board, which has too little memory and time.
constexpr std::ptrdiff_t kRows = sizeof(void*) > 4 ? 256 : 4;
constexpr int kRounds = sizeof(void*) > 4 ? 24 : 6;

// `count` values, from the least of T to the greatest.
template <class T>
std::vector<T> spread(std::ptrdiff_t count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values;
  for (Int i = 0; i < count; ++i) {
    values.push_back(
        static_cast<T>(Limits::min() + i * (Limits::max() - Limits::min()) / (count - 1)));
  }
  return values;
}

template <class T>
Quantization any_quantization(Random& random, int least_exponent = -6, int most_exponent = -2) {
  const auto fraction = static_cast<float>(random.one_in(3) ? 1000 : random.between(1000, 1999));
  const auto exponent = static_cast<int>(random.between(least_exponent, most_exponent));
  const Int zero_point = sizeof(T) == 1 ? std::numeric_limits<T>::min() + random.below(256) : 0;
  return {std::ldexp(fraction / 1000, exponent), static_cast<std::int32_t>(zero_point)};
}

// Changes all but the tag, and the first `kept` words after it.
template <class Prepared>
void scramble(Prepared& prepared, Random& random, std::size_t kept = 0) {
  for (std::size_t i = 1 + kept; i < std::size(prepared.words); ++i) {
    prepared.words[i] = static_cast<std::uint32_t>(
        random.one_in(2) ? random.bits() : random.pick<Bits>({0, 0x7FFFFFFF, 0x80000000, ~0U}));
  }
}

void check_refusal(KernelContext& ctx, Error error, const std::string& argument) {
  CHECK(ctx.error() == error);
  CHECK(ctx.failure().argument == argument);
  ctx.clear();
}

template <class T, class Prepared, class Out, class Prepare, class Run, class... Options>
void check_binary(Out plain, Prepare prepare, Run run, const Options&... options) {
  const std::vector<T> columns = spread<T>(256);
  const std::vector<T> rows = spread<T>(kRows);
  const TensorView a(columns.data(), {256});
  const TensorView b(rows.data(), {kRows, 1});
  std::vector<T> expected(256 * kRows), actual(256 * kRows);
  const auto fixed = [](std::vector<T>& memory) {
    return Tensor::fixed(memory.data(), {kRows, 256});
  };
  Random random(sizeof(T));
  KernelContext ctx;
  Prepared prepared{};
  run(ctx, a, b, prepared, fixed(actual));
  check_refusal(ctx, Error::invalid_argument, "prepared");

  for (int round = 0; round < kRounds; ++round) {
    const Quantization qa = any_quantization<T>(random);
    const Quantization qb = any_quantization<T>(random);
    const Quantization out = any_quantization<T>(random, -7, sizeof(T) == 1 ? 1 : 6);
    plain(ctx, a, b, qa, qb, out, fixed(expected), options...);
    prepare(ctx, dtype_of<T>(), qa, qb, out, prepared, options...);
    run(ctx, a, b, prepared, fixed(actual));
    CHECK((actual == expected));

    // The sanitizers watch this.
    scramble(prepared, random);
    run(ctx, a, b, prepared, fixed(actual));
    REQUIRE(ctx.ok());
  }

  const Prepared before = prepared;
  prepare(ctx, Dtype::u8, {}, {}, {}, prepared, options...);
  check_refusal(ctx, Error::invalid_dtype, "dtype");
  prepare(ctx, static_cast<Dtype>(200), {}, {}, {}, prepared, options...);
  check_refusal(ctx, Error::invalid_dtype, "dtype");
  prepare(ctx, dtype_of<T>(), {}, {}, {0, 0}, prepared, options...);
  // The context still holds that failure.
  prepare(ctx, dtype_of<T>(), {}, {}, {}, prepared, options...);
  check_refusal(ctx, Error::invalid_argument, "out_scale");
  CHECK(std::equal(std::begin(before.words), std::end(before.words), prepared.words));
  run(ctx, a, a.narrow(0, 0, 2), prepared, fixed(actual));
  CHECK(ctx.error() == Error::shape_mismatch);
}

template <class T>
void check_clamped_kernels(const FusedClampOptions& options) {
  check_binary<T, PreparedAdd>(add_quantized_out, add_quantized_prepare, add_quantized_run,
                               options);
  check_binary<T, PreparedSub>(sub_quantized_out, sub_quantized_prepare, sub_quantized_run,
                               options);
  check_binary<T, PreparedMul>(mul_quantized_out, mul_quantized_prepare, mul_quantized_run,
                               options);
}

TEST_CASE("prepared binary kernels give the bytes of plain calls", "[prepared]") {
  check_clamped_kernels<int8_t>({});
  check_clamped_kernels<int8_t>(FusedClampOptions().set_low(-5).set_high(100));
  check_clamped_kernels<int16_t>(FusedClampOptions().set_low(0));
  check_binary<int8_t, PreparedSquaredDifference>(squared_difference_quantized_out,
                                                  squared_difference_quantized_prepare,
                                                  squared_difference_quantized_run);
  check_binary<int8_t, PreparedPrelu>(prelu_quantized_out, prelu_quantized_prepare,
                                      prelu_quantized_run);
}

template <class From, class To>
void check_requantize() {
  const std::vector<From> values = spread<From>(256);
  const TensorView data(values.data(), {256});
  std::vector<To> expected(256), actual(256);
  Random random(2 * sizeof(From) + sizeof(To));
  KernelContext ctx;
  PreparedRequantize prepared;
  for (int round = 0; round < kRounds; ++round) {
    const Quantization from = round == 0 ? Quantization() : any_quantization<From>(random);
    const Quantization to = round == 0 ? Quantization() : any_quantization<To>(random, -12, 4);
    requantize_out(ctx, data, from, to, Tensor::fixed(expected.data(), {256}));
    requantize_prepare(ctx, dtype_of<From>(), dtype_of<To>(), from, to, prepared);
    requantize_run(ctx, data, prepared, Tensor::fixed(actual.data(), {256}));
    CHECK((actual == expected));

    scramble(prepared, random, 1);
    requantize_run(ctx, data, prepared, Tensor::fixed(actual.data(), {256}));
    REQUIRE(ctx.ok());
  }
}

template <class... From>
void check_requantize_from() {
  ((check_requantize<From, int8_t>(), check_requantize<From, uint8_t>(),
    check_requantize<From, int16_t>()),
   ...);
}

TEST_CASE("a prepared requantize gives the bytes of a plain call", "[prepared]") {
  check_requantize_from<int8_t, uint8_t, int16_t>();
}

TEST_CASE("what was prepared for another kernel or dtype is refused", "[prepared][refusals]") {
  const int8_t bytes[] = {1};
  const int16_t halves[] = {1};
  int8_t byte_out[] = {7};
  int16_t half_out[] = {7};
  const TensorView narrow(bytes, {1});
  const TensorView wide(halves, {1});
  KernelContext ctx;

  PreparedAdd add;
  PreparedSub sub;
  add_quantized_prepare(ctx, Dtype::i8, {}, {}, {}, add);
  std::copy(std::begin(add.words), std::end(add.words), sub.words);
  add_quantized_run(ctx, wide, wide, add, Tensor::room(half_out));
  check_refusal(ctx, Error::invalid_argument, "prepared");
  sub_quantized_run(ctx, narrow, narrow, sub, Tensor::room(byte_out));
  check_refusal(ctx, Error::invalid_argument, "prepared");

  PreparedRequantize requantize;
  requantize_prepare(ctx, Dtype::i8, Dtype::i8, {}, {2, 0}, requantize);
  requantize_run(ctx, wide, requantize, Tensor::room(byte_out));
  check_refusal(ctx, Error::invalid_argument, "prepared");
  requantize_run(ctx, narrow, requantize, Tensor::room(half_out));
  check_refusal(ctx, Error::invalid_argument, "prepared");
  requantize_run(ctx, TensorView(), requantize, Tensor::room(byte_out));
  check_refusal(ctx, Error::invalid_tensor, "data");
  requantize_run(ctx, narrow, requantize, Tensor());
  check_refusal(ctx, Error::invalid_tensor, "out");
  CHECK((byte_out[0] == 7 && half_out[0] == 7));

  requantize_prepare(ctx, Dtype::f32, Dtype::i8, {}, {}, requantize);
  check_refusal(ctx, Error::invalid_dtype, "data_dtype");
  requantize_prepare(ctx, Dtype::i8, Dtype::u16, {}, {}, requantize);
  check_refusal(ctx, Error::invalid_dtype, "out_dtype");
  requantize_prepare(ctx, Dtype::i8, Dtype::u8, {0, 0}, {}, requantize);
  check_refusal(ctx, Error::invalid_argument, "data_scale");
  requantize_prepare(ctx, Dtype::i8, Dtype::u8, {}, {1, -1}, requantize);
  check_refusal(ctx, Error::invalid_argument, "out_zero_point");
}

TEST_CASE("prepared words are the same on every target", "[prepared]") {
  constexpr PreparedAdd kInFlash = {
      {0x706C0101, 7, 0xFFFFFFFD, 2, 1, 0x66666666, 0xFFFFFFFE, 0x5B6DB6DB, 0xFFFFFFED, 0, 0, 0}};
  KernelContext ctx;
  PreparedAdd prepared;
  add_quantized_prepare(ctx, Dtype::i8, {0.25F, -3}, {0.625F, 7}, {0.875F, 2}, prepared);
  for (std::size_t i = 0; i < std::size(prepared.words); ++i) {
    CHECK(prepared.words[i] == kInFlash.words[i]);
  }
}

TEST_CASE("the C twins prepare and run, and refuse null", "[prepared]") {
  const int8_t six[] = {6};
  const int8_t minus_two[] = {-2};
  int8_t result[1] = {};
  const pluck_shape shape = pluck_shape{};
  const pluck_view a = pluck_view_dense(six, PLUCK_I8, 1, shape);
  const pluck_view b = pluck_view_dense(minus_two, PLUCK_I8, 1, shape);
  pluck_tensor out = pluck_tensor_room(result, PLUCK_I8, 1);
  pluck_context ctx = pluck_context_make(nullptr, 0);
  const pluck_quantization one = PLUCK_QUANTIZATION_INIT;

  const auto check = [&](auto prepared, int expected, auto prepare, auto run) {
    CHECK(prepare(&ctx, &prepared) == PLUCK_OK);
    CHECK(run(&ctx, &prepared) == PLUCK_OK);
    CHECK(result[0] == expected);
    CHECK(prepare(nullptr, &prepared) == PLUCK_ERROR_INVALID_ARGUMENT);
    CHECK(run(nullptr, &prepared) == PLUCK_ERROR_INVALID_ARGUMENT);
    pluck_context other = ctx;
    CHECK(prepare(&other, nullptr) == PLUCK_ERROR_INVALID_ARGUMENT);
    CHECK(pluck_context_error(&other) == PLUCK_ERROR_INVALID_ARGUMENT);
    other = ctx;
    CHECK(run(&other, nullptr) == PLUCK_ERROR_INVALID_ARGUMENT);
  };
  const auto check_two = [&](auto prepared, int expected, auto prepare, auto run, auto... options) {
    check(
        prepared, expected,
        [&](auto context, auto p) {
          return prepare(context, PLUCK_I8, one, one, one, p, options...);
        },
        [&](auto context, auto p) { return run(context, &b, &a, p, &out); });
  };
  const pluck_fused_clamp_options bounds = {false, -10, false, 3};
  check_two(pluck_prepared_add{}, 4, pluck_add_quantized_prepare, pluck_add_quantized_run, nullptr);
  check_two(pluck_prepared_add{}, 3, pluck_add_quantized_prepare, pluck_add_quantized_run, &bounds);
  check_two(pluck_prepared_sub{}, -8, pluck_sub_quantized_prepare, pluck_sub_quantized_run,
            nullptr);
  check_two(pluck_prepared_mul{}, -10, pluck_mul_quantized_prepare, pluck_mul_quantized_run,
            &bounds);
  check_two(pluck_prepared_squared_difference{}, 64, pluck_squared_difference_quantized_prepare,
            pluck_squared_difference_quantized_run);
  check_two(pluck_prepared_prelu{}, -12, pluck_prelu_quantized_prepare, pluck_prelu_quantized_run);
  check(
      pluck_prepared_requantize{}, 12,
      [&](auto context, auto p) {
        return pluck_requantize_prepare(context, PLUCK_I8, PLUCK_I8, {2, 0}, one, p);
      },
      [&](auto context, auto p) { return pluck_requantize_run(context, &a, p, &out); });
}

}  // namespace
}  // namespace pluck::test
