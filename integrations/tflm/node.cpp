// SPDX-License-Identifier: Apache-2.0
#include "integrations/tflm/node.h"

#include <algorithm>

namespace pluck::detail::tflm {
namespace {

// `real` in steps of `scale`, rounded half away from zero. Far outside 16 bits, it saturates.
std::int32_t steps_of(float real, float scale) {
  const float exact = std::clamp(real / scale, -1e6F, 1e6F);
  const auto whole = static_cast<std::int32_t>(exact);
  const float rest = exact - static_cast<float>(whole);
  return whole + (rest >= 0.5F ? 1 : 0) - (rest <= -0.5F ? 1 : 0);
}

}  // namespace

bool is_data_dtype(Dtype dtype) {
  return ((PLUCK_DATA_DTYPES) >> static_cast<unsigned>(dtype) & 1U) != 0;
}

bool is_index_dtype(Dtype dtype) {
  return (dtype == Dtype::i32 || dtype == Dtype::i64) &&
         ((PLUCK_INDEX_DTYPES) >> static_cast<unsigned>(dtype) & 1U) != 0;
}

bool Node::declares(int number, const Shape& shape, Dtype dtype) const {
  const TensorView out = declared(number);
  return shape.ok() && out.shape() == shape && out.dtype() == dtype;
}

bool Node::shares_quantization(int number) const {
  if (!is_quantized(declared().dtype())) return true;
  const Quantization in = input_quantization(number);
  const Quantization out = output_quantization();
  return in.scale == out.scale && in.zero_point == out.zero_point;
}

IntList list_of(const TensorView& view) {
  const IntList unknown = IntList::of<int>(nullptr, 1);
  if (!view.ok() || view.rank() > 1 || view.count() > kMaxRank) return unknown;
  const auto* narrow = view.data_as<std::int32_t>();
  const auto* wide = view.data_as<std::int64_t>();
  IntList list;
  for (std::ptrdiff_t i = 0; i < view.count(); ++i) {
    if (narrow == nullptr && wide == nullptr) return unknown;
    const std::ptrdiff_t offset = i * view.stride(0);
    const std::int64_t value = narrow != nullptr ? narrow[offset] : wide[offset];
    if (value != static_cast<int>(value)) return unknown;
    list.push_back(value);
  }
  return list;
}

std::optional<int> integer_of(const TensorView& view) {
  const IntList list = list_of(view.rank() > 1 ? view.reshape(Shape()) : view);
  if (!list.ok() || list.size() != 1) return none;
  return entry(list, 0);
}

Shape shape_of(const TensorView& view) {
  const IntList sizes = list_of(view);
  if (!sizes.ok()) return Shape::failed(Error::invalid_argument);
  return Shape::of(sizes.begin(), static_cast<std::size_t>(sizes.size()));
}

TensorView zero_of(Dtype dtype) {
  static constexpr std::uint64_t kZero = 0;
  return TensorView(ConstBuffer(&kZero, dtype, 1), Shape());
}

std::optional<FusedClampOptions> quantized_bounds(const Node& node) {
  const FusedActivation activation = node.options.activation;
  FusedClampOptions bounds;
  if (activation == FusedActivation::linear) return bounds;
  const auto [scale, zero_point] = node.output_quantization();
  const std::int32_t most = node.declared().dtype() == Dtype::i8 ? INT8_MAX : INT16_MAX;
  const std::int32_t least = -most - 1;
  if (activation == FusedActivation::other || !(scale > 0) || zero_point < least ||
      zero_point > most) {
    return none;
  }
  const bool is_unit = activation == FusedActivation::relu_n1_to_1;
  const std::int32_t low = zero_point + (is_unit ? steps_of(-1, scale) : 0);
  const std::int32_t high = zero_point + steps_of(is_unit ? 1 : 6, scale);
  if (low > least) bounds.low = low;
  if (high < most && activation != FusedActivation::relu) bounds.high = high;
  return bounds;
}

bool activate(Node& node) {
  const FusedActivation activation = node.options.activation;
  if (activation == FusedActivation::linear) return true;
  ClampOptions bounds;
  bounds.low = activation == FusedActivation::relu_n1_to_1 ? -1.0 : 0.0;
  if (activation != FusedActivation::relu)
    bounds.high = activation == FusedActivation::relu6 ? 6.0 : 1.0;
  Tensor out = node.output();
  return succeeded(clamp_out(node.ctx, out, out, bounds));
}

bool check_output_memory(Node& node, const char* op_name) {
  for (int number = 0; number < node.output_count(); ++number) {
    const Memory out = node.output_memory(number);
    bool is_apart = true;
    for (int i = 0; i < node.input_count(); ++i) is_apart &= are_apart(out, node.input_memory(i));
    for (int i = 0; i < number; ++i) is_apart &= are_apart(out, node.output_memory(i));
    const Error error = is_apart ? node.output(number).error() : Error::overlap;
    if (!succeeded(error)) node.ctx.fail({error, false, op_name, "out"});
  }
  return node.ctx.ok();
}

}  // namespace pluck::detail::tflm
