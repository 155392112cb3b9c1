// SPDX-License-Identifier: Apache-2.0
// Calls the operators in ways that the exporter refuses or rewrites. Aborts on a wrong answer.
#include <executorch/extension/tensor/tensor.h>
#include <executorch/runtime/platform/runtime.h>
#include <pluck/executorch_ops.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace {

using executorch::extension::make_tensor_ptr;
using executorch::extension::zeros;
using executorch::runtime::Error;
using pluck::et::EtContext;
using pluck::et::EtDtype;
using pluck::et::EtScalar;
using pluck::et::EtTensor;
namespace native = pluck::et::native;

bool holds(const EtTensor& tensor, const std::vector<float>& values) {
  return std::equal(values.begin(), values.end(), tensor.const_data_ptr<float>());
}

// The first `length` entries of a list that holds only None.
void check_list_without_tensors(std::size_t length) {
  const std::optional<EtTensor> nones[3];
  const pluck::et::EtIndices indices(nones, length);
  const auto data = make_tensor_ptr({2, 2}, std::vector<float>{1, 2, 3, 4});
  const auto row = make_tensor_ptr({2}, std::vector<float>{10, 20});
  const auto out = zeros({2, 2});
  EtContext context;
  native::index_out(context, *data, indices, *out);
  if (length > 2) {
    ET_CHECK(context.failure_state() == Error::InvalidArgument);
    return;
  }
  ET_CHECK(holds(*out, {1, 2, 3, 4}));
  native::index_put_out(context, *data, indices, *row, false, *out);
  ET_CHECK(holds(*out, {10, 20, 10, 20}));
  native::index_put_in_place(context, *data, indices, *row, true);
  ET_CHECK(holds(*data, {11, 22, 13, 24}));
  ET_CHECK(context.failure_state() == Error::Ok);
}

void check_scalar(EtDtype dtype, const EtScalar& value, bool is_taken) {
  const auto data = zeros({1}, dtype);
  const auto out = zeros({1}, dtype);
  const auto mask = executorch::extension::ones({1}, EtDtype::Bool);
  EtContext contexts[2];
  native::masked_fill_out(contexts[0], *data, *mask, value, *out);
  native::scatter_value_out(contexts[1], *data, 0, *zeros({1}, EtDtype::Long), value, *out);
  for (const EtContext& context : contexts) {
    ET_CHECK_MSG(context.failure_state() == (is_taken ? Error::Ok : Error::InvalidArgument),
                 "dtype %d", static_cast<int>(dtype));
  }
  const auto* const bytes = out->const_data_ptr<std::uint8_t>();
  ET_CHECK(is_taken == std::any_of(bytes, bytes + out->nbytes(), [](int b) { return b != 0; }));
}

// PyTorch refuses these, but programs that call the operators directly may rely on them.
void check_narrow_indices_and_masks() {
  const auto data = executorch::extension::ones({2});
  const auto bytes = zeros({2}, EtDtype::Byte);
  const auto out = zeros({2});
  EtContext context;
  native::gather_out(context, *data, 0, *bytes, false, *out);
  ET_CHECK(holds(*out, {1, 1}));
  bytes->mutable_data_ptr<std::uint8_t>()[1] = 1;
  native::masked_fill_out(context, *data, *bytes, 2, *out);
  ET_CHECK(context.failure_state() == Error::Ok && holds(*out, {1, 2}));
}

void check_bad_axis_converts_nothing() {
  const auto data = executorch::extension::ones({2});
  const auto sums = zeros({2}, EtDtype::Int);
  EtContext context;
  native::cumsum_out(context, *data, 1, EtDtype::Int, *sums);
  ET_CHECK(context.failure_state() == Error::InvalidArgument);
  ET_CHECK(sums->const_data_ptr<std::int32_t>()[0] == 0);
}

}  // namespace

int main() {
  executorch::runtime::runtime_init();
  check_narrow_indices_and_masks();
  check_bad_axis_converts_nothing();
  for (std::size_t length = 0; length <= 3; ++length) check_list_without_tensors(length);

  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  // For each dtype, a value that PyTorch takes and a neighbour that it refuses.
  const struct {
    EtDtype dtype;
    EtScalar taken;
    EtScalar refused;
  } limits[] = {
      {EtDtype::Byte, 255, 256},
      {EtDtype::Byte, -255, -256},
      {EtDtype::Byte, -1, -1.0},
      {EtDtype::Byte, 254.5, 255.5},
      {EtDtype::Char, -128, -129},
      {EtDtype::Short, 32767, 32768},
      {EtDtype::Int, -0x1p31, -kInfinity},
      {EtDtype::Int, true, std::numeric_limits<double>::quiet_NaN()},
      {EtDtype::Long, INT64_MAX, 1e19},
      {EtDtype::Half, 65504, 65510.0},
      {EtDtype::BFloat16, 3.38e38, 3.4e38},
      {EtDtype::Float, -kInfinity, -3.41e38},
  };
  for (const auto& limit : limits) {
    check_scalar(limit.dtype, limit.taken, true);
    check_scalar(limit.dtype, limit.refused, false);
  }
}
