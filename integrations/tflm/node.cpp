#include "integrations/tflm/node.h"

#include <algorithm>

namespace pluck::tflm {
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
  const Activation activation = node.options.activation;
  FusedClampOptions bounds;
  if (activation == Activation::linear) return bounds;
  const auto [scale, zero_point] = node.output_quantization();
  const std::int32_t most = node.declared().dtype() == Dtype::i8 ? INT8_MAX : INT16_MAX;
  const std::int32_t least = -most - 1;
  if (activation == Activation::other || !(scale > 0) || zero_point < least || zero_point > most) {
    return none;
  }
  const bool is_unit = activation == Activation::relu_n1_to_1;
  const std::int32_t low = zero_point + (is_unit ? steps_of(-1, scale) : 0);
  const std::int32_t high = zero_point + steps_of(is_unit ? 1 : 6, scale);
  if (low > least) bounds.low = low;
  if (high < most && activation != Activation::relu) bounds.high = high;
  return bounds;
}

bool activate(Node& node) {
  const Activation activation = node.options.activation;
  if (activation == Activation::linear) return true;
  ClampOptions bounds;
  bounds.low = activation == Activation::relu_n1_to_1 ? -1.0 : 0.0;
  if (activation != Activation::relu) bounds.high = activation == Activation::relu6 ? 6.0 : 1.0;
  Tensor out = node.output();
  return succeeded(clamp_out(node.ctx, out, out, bounds));
}

}  // namespace pluck::tflm
