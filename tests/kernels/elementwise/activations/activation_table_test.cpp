// SPDX-License-Identifier: Apache-2.0
#include <pluck/lookup.h>

#include <array>
#include <string>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr Quantization kData{0.04F, -3};
constexpr Quantization kOut{0.02F, -20};

template <TableFunction kFunction>
bool both_forms_agree() {
  const auto options = ActivationTableOptions().set_alpha(0.2F);
  std::array<std::int8_t, 256> named{}, chosen{};
  KernelContext ctx;
  activation_table_out<kFunction>(ctx, kData, kOut, Tensor::room(named.data(), 256), options);
  activation_table_out(ctx, kFunction, kData, kOut, Tensor::room(chosen.data(), 256), options);
  return ctx.ok() && named == chosen;
}

TEST_CASE("a table's function may be a template argument", "[activation_table]") {
  CHECK(both_forms_agree<TableFunction::sigmoid>());
  CHECK(both_forms_agree<TableFunction::tanh>());
  CHECK(both_forms_agree<TableFunction::silu>());
  CHECK(both_forms_agree<TableFunction::gelu>());
  CHECK(both_forms_agree<TableFunction::hard_swish>());
  CHECK(both_forms_agree<TableFunction::leaky_relu>());
  CHECK(both_forms_agree<TableFunction::exp>());
}

TEST_CASE("a number that is no function is refused", "[activation_table][refusals]") {
  const auto unknown = static_cast<TableFunction>(static_cast<int>(TableFunction::exp) + 1);
  std::int8_t table[256] = {};
  KernelContext ctx;
  CHECK(activation_table_out(ctx, unknown, kData, kOut, Tensor::room(table)) ==
        Error::invalid_argument);
  CHECK(ctx.failure().argument == std::string("function"));
  CHECK(activation_table_scratch(unknown, kData, kOut).error == Error::invalid_argument);
}

}  // namespace
}  // namespace pluck::test
