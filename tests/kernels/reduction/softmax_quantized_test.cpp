// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck.h>
#include <pluck/pluck_c.h>

#include <cstdint>
#include <cstring>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace pluck::test {
namespace {

using Bytes = std::vector<std::int8_t>;

constexpr Quantization kLogits = {0.05F, -3};
constexpr std::ptrdiff_t kCount = 240;

Bytes random_logits() {
  Random random(1);
  Bytes logits(kCount);
  for (std::int8_t& logit : logits) logit = static_cast<std::int8_t>(random.bits());
  return logits;
}

// Too large for the stack of a small board.
PreparedSoftmax prepared;

TEST_CASE("a prepared softmax gives the bytes of a plain call", "[softmax_quantized]") {
  KernelContext ctx;
  REQUIRE(softmax_quantized_prepare(ctx, Dtype::i8, kLogits, prepared, {0.5F}) == Error::ok);
  for (const std::ptrdiff_t length : {1, 2, 3, 4, 5, 15, 48, 240}) {
    Bytes data = random_logits();
    Bytes expected(kCount);
    Tensor rows = Tensor::fixed(data, {kCount / length, length});
    softmax_quantized_out(ctx, rows, kLogits, Tensor::fixed(expected, rows.shape()), {0.5F});
    REQUIRE(softmax_quantized_run(ctx, rows, prepared, rows) == Error::ok);
    CHECK(data == expected);
  }
}

TEST_CASE("a prepared softmax has the same words on every target", "[softmax_quantized]") {
  KernelContext ctx;
  REQUIRE(softmax_quantized_prepare(ctx, Dtype::i8, kLogits, prepared) == Error::ok);
  std::uint32_t hash = 0;
  for (const std::uint32_t word : prepared.words) hash = hash * 31 + word;
  CHECK(hash == 0xb817bbb4U);
}

TEST_CASE("a softmax that is refused stays unprepared", "[softmax_quantized]") {
  prepared = {};
  const auto prepare = [](Dtype dtype, Quantization quantization) {
    KernelContext ctx;
    return softmax_quantized_prepare(ctx, dtype, quantization, prepared);
  };
  CHECK(prepare(Dtype::u8, {}) == Error::invalid_dtype);
  CHECK(prepare(Dtype::i8, {1e-9F, 0}) == Error::invalid_argument);

  Bytes data = random_logits();
  Tensor row = Tensor::fixed(data, {kCount});
  KernelContext ctx;
  CHECK(softmax_quantized_run(ctx, row, prepared, row) == Error::invalid_argument);
  CHECK(data == random_logits());
}

TEST_CASE("a prepared softmax checks its tensors", "[softmax_quantized]") {
  KernelContext ctx;
  REQUIRE(softmax_quantized_prepare(ctx, Dtype::i8, kLogits, prepared) == Error::ok);
  std::uint8_t unsigned_bytes[kCount] = {};
  Tensor wrong = Tensor::fixed(unsigned_bytes, {kCount});
  Bytes data = random_logits();
  Tensor row = Tensor::fixed(data, {kCount});
  CHECK(softmax_quantized_run(ctx, wrong, prepared, row) == Error::invalid_dtype);
  KernelContext other;
  CHECK(softmax_quantized_run(other, row, prepared, wrong) == Error::invalid_dtype);
}

TEST_CASE("a softmax survives any table", "[softmax_quantized]") {
  KernelContext ctx;
  REQUIRE(softmax_quantized_prepare(ctx, Dtype::i8, kLogits, prepared) == Error::ok);
  Random random(2);
  for (const std::uint32_t kept_bits : {0U, 0xFFFFU, 0x80000000U, 0xFFFFFFFFU}) {
    for (int i = 1; i < 257; ++i)
      prepared.words[i] = static_cast<std::uint32_t>(random.bits()) & kept_bits;
    for (const std::ptrdiff_t length : {1, 3, 15, 240}) {
      Bytes data = random_logits();
      Tensor rows = Tensor::fixed(data, {kCount / length, length});
      CHECK(softmax_quantized_run(ctx, rows, prepared, rows) == Error::ok);
    }
  }
}

TEST_CASE("a softmax is prepared and run from C", "[softmax_quantized]") {
  static pluck_prepared_softmax from_c;
  pluck_context ctx = pluck_context_make(nullptr, 0);
  REQUIRE(pluck_softmax_quantized_prepare(&ctx, PLUCK_I8, {0.5493061F * 2, 0}, &from_c, nullptr) ==
          PLUCK_OK);
  std::int8_t data[] = {4, 5};
  pluck_tensor row = pluck_tensor_fixed(data, PLUCK_I8, 2, PLUCK_SHAPE(2));
  REQUIRE(pluck_softmax_quantized_run(&ctx, &row.view, &from_c, &row) == PLUCK_OK);
  CHECK((data[0] == -64 && data[1] == 64));
  CHECK(pluck_softmax_quantized_run(&ctx, &row.view, nullptr, &row) ==
        PLUCK_ERROR_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace pluck::test
