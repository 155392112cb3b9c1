// SPDX-License-Identifier: Apache-2.0
#include "tests/tflm/fuzz/mutate.h"

#include <pluck/shape.h>

#include <climits>
#include <limits>
#include <utility>

namespace pluck::test {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

int between(Random& random, int low, int high) {
  return static_cast<int>(random.between(low, high));
}

template <class T>
int any_index(Random& random, const std::vector<T>& list) {
  return between(random, 0, static_cast<int>(list.size()) - 1);
}

template <class T>
T& any_of(Random& random, std::vector<T>& list) {
  return list[to_size(any_index(random, list))];
}

int odd_integer(Random& random) {
  if (!random.one_in(3)) return between(random, -5, 9);
  return random.pick({INT_MIN, INT_MIN + 1, -32769, -129, 128, 256, 32768, 46341, 1 << 16, 1 << 30,
                      INT_MAX - 1, INT_MAX});
}

double odd_real(Random& random) {
  return random.pick({0.0, -0.0, -1.0, 1.0, 0.5, 1e-45, 1e-38, 1e-20, 1e-9, 300.0, 1e9, 1e20, 3e38,
                      0x1p32, -0x1p63, kInfinity, -kInfinity, kNotANumber});
}

TfLiteType any_type(Random& random) {
  return random.pick({kTfLiteBool, kTfLiteInt8, kTfLiteUInt8, kTfLiteInt16, kTfLiteInt32,
                      kTfLiteInt64, kTfLiteFloat32, kTfLiteLastType});
}

void change_dims(std::vector<int>& dims, Random& random) {
  switch (dims.empty() ? 0 : random.below(7)) {
    case 0: dims.insert(dims.begin(), random.pick({0, 1, 1, 2})); break;
    case 1: dims.erase(dims.begin() + any_index(random, dims)); break;
    case 2: std::swap(dims.back(), any_of(random, dims)); break;
    case 3: dims.resize(to_size(kMaxRank + between(random, -1, 2)), 1); break;
    case 4: dims.clear(); break;
    default: any_of(random, dims) = odd_integer(random);
  }
}

// Mutations of one tensor

void shape(NodeSpec& node, Random& random) {
  change_dims(any_of(random, node.tensors).dims, random);
}

void dtype(NodeSpec& node, Random& random) { any_of(random, node.tensors).type = any_type(random); }

// Mostly of a constant: an axis, a permutation, a padding or a size.
void value(NodeSpec& node, Random& random) {
  TensorSpec* tensor = &any_of(random, node.tensors);
  for (int tries = 0; tries < 3 && !tensor->is_constant; ++tries) {
    tensor = &any_of(random, node.tensors);
  }
  if (tensor->values.empty()) return;
  const bool is_real = tensor->type == kTfLiteFloat32 || random.one_in(8);
  any_of(random, tensor->values) = is_real ? odd_real(random) : odd_integer(random);
}

void quantization(NodeSpec& node, Random& random) {
  TensorSpec& tensor = any_of(random, node.tensors);
  switch (random.below(4)) {
    case 0: tensor.zero_point = odd_integer(random); break;
    case 1: tensor.scale_count = between(random, 2, 5); break;
    default: tensor.scale = static_cast<float>(odd_real(random));
  }
}

void storage(NodeSpec& node, Random& random) {
  TensorSpec& tensor = any_of(random, node.tensors);
  switch (random.below(5)) {
    case 0: tensor.is_compressed = true; break;
    case 1:
    case 2: tensor.misalignment = random.pick({1, 2, 4}); break;
    default: tensor.is_constant = !tensor.is_constant;
  }
}

// Mutations of all tensors alike, which get past the checks that they agree

void every_size(NodeSpec& node, Random& random) {
  std::vector<int>& dims = any_of(random, node.tensors).dims;
  if (dims.empty()) return;
  const int from = any_of(random, dims);
  const int to = random.one_in(2) ? between(random, 0, 2) : odd_integer(random);
  const bool in_constants = random.one_in(2);
  for (TensorSpec& tensor : node.tensors) {
    for (int& size : tensor.dims) size = size == from ? to : size;
    if (!tensor.is_constant || !in_constants) continue;
    for (double& each : tensor.values) each = each == from ? to : each;
  }
}

void every_rank(NodeSpec& node, Random& random) {
  const int added = random.pick({-kMaxRank, -1, 1, 2, kMaxRank - 4, kMaxRank - 2});
  for (TensorSpec& tensor : node.tensors) {
    if (tensor.is_constant) continue;
    std::vector<int>& dims = tensor.dims;
    for (int i = 0; i < added; ++i) dims.insert(dims.begin(), 1);
    for (int i = 0; i > added && !dims.empty(); --i) dims.erase(dims.begin());
  }
}

void every_dtype(NodeSpec& node, Random& random) {
  const TfLiteType from = any_of(random, node.tensors).type;
  const TfLiteType to = any_type(random);
  const bool in_constants = random.one_in(2);
  for (TensorSpec& tensor : node.tensors) {
    if (tensor.type != from || (tensor.is_constant && !in_constants)) continue;
    tensor.type = to;
    tensor.zero_point = 0;
    if (tensor.scale == 0) tensor.scale = 0.1F;
  }
}

void every_quantization(NodeSpec& node, Random& random) {
  const auto scale = static_cast<float>(random.one_in(2) ? odd_real(random) : 0.1);
  const int zero_point = random.one_in(2) ? odd_integer(random) : 0;
  for (TensorSpec& tensor : node.tensors) {
    tensor.scale = scale;
    tensor.zero_point = zero_point;
  }
}

// Mutations of the node

void operands(NodeSpec& node, Random& random) {
  std::vector<int>& list = random.one_in(2) ? node.inputs : node.outputs;
  switch (list.empty() ? 0 : random.below(6)) {
    case 0:
      node.tensors.push_back(TensorSpec(any_of(random, node.tensors)));
      list.push_back(static_cast<int>(node.tensors.size()) - 1);
      break;
    case 1: list.erase(list.begin() + any_index(random, list)); break;
    case 2: any_of(random, list) = -1; break;
    case 3: list.clear(); break;
    case 4: std::swap(list.back(), any_of(random, list)); break;
    default: any_of(random, list) = any_index(random, node.tensors);
  }
}

double odd_field(FieldKind kind, Random& random) {
  switch (kind) {
    case FieldKind::integer: return odd_integer(random);
    case FieldKind::real: return odd_real(random);
    // TFLM's parsers give no other values.
    case FieldKind::flag: return between(random, 0, 1);
    case FieldKind::mode: return between(random, 0, 2);
    case FieldKind::activation: return between(random, 0, 6);
  }
  return 0;
}

void options(NodeSpec& node, Random& random) {
  if (node.fields.empty() && node.array.empty()) return value(node, random);
  if (random.one_in(12)) {
    node.has_options = false;
  } else if (!node.fields.empty()) {
    Field& field = any_of(random, node.fields);
    field.value = odd_field(field.kind, random);
  } else if (random.one_in(6)) {
    node.array.erase(node.array.begin(), node.array.begin() + 1 + any_index(random, node.array));
  } else {
    const bool is_bytes = node.code == tflite::BuiltinOperator_CUSTOM;
    any_of(random, node.array) = is_bytes ? between(random, 0, 255) : odd_real(random);
  }
}

// Mutations of what is around the node

void interpreter(NodeSpec& node, Random& random) {
  if (random.one_in(2)) {
    node.failing_request = between(random, 0, 6);
  } else {
    node.stock = random.pick(
        {Stock::absent, Stock::keeps_small_nodes, Stock::failing, Stock::needs_scratch});
  }
}

void rest_of_model(NodeSpec& node, Random& random) {
  Disturbance& later = node.disturbance;
  later.kind = random.pick({Disturbance::reshape, Disturbance::reshape, Disturbance::overlap,
                            Disturbance::overlap, Disturbance::no_memory});
  later.tensor = any_index(random, node.tensors);
  later.new_dims = node.tensors[to_size(later.tensor)].dims;
  change_dims(later.new_dims, random);
  later.other = any_index(random, node.tensors);
  later.offset = random.pick({0, 0, 4, 8, 16});
}

}  // namespace

void mutate(NodeSpec& node, Random& random) {
  using Mutation = void (*)(NodeSpec&, Random&);
  random.pick<Mutation>({shape, shape, dtype, value, value, quantization, storage, every_size,
                         every_size, every_rank, every_dtype, every_dtype, every_quantization,
                         operands, options, options, interpreter, rest_of_model, rest_of_model})(
      node, random);
}

}  // namespace pluck::test
