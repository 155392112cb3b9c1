// SPDX-License-Identifier: Apache-2.0
#include "tests/tflm/fuzz/expectations.h"

#include <pluck/shape.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <initializer_list>

#include "tests/support/array.h"

namespace pluck::test {
namespace {

bool is_one_of(const NodeSpec& node, std::initializer_list<const char*> ops) {
  return std::find(ops.begin(), ops.end(), node.op) != ops.end();
}

bool has_bad_quantization(const TensorSpec& tensor) {
  const int width = width_of(tensor.type);
  if (tensor.type == kTfLiteBool || width > 2) return false;
  const int values = 1 << (8 * width);
  const int least = tensor.type == kTfLiteUInt8 ? 0 : -values / 2;
  return !(tensor.scale > 0 && std::isfinite(tensor.scale)) || tensor.scale_count > 1 ||
         tensor.zero_point < least || tensor.zero_point >= least + values;
}

const char* reason_in_tensor(const NodeSpec& node, int index) {
  if (index < 0) return "a tensor is absent";
  const TensorSpec& tensor = node.tensors[to_size(index)];
  const double bytes = true_bytes(tensor.type, tensor.dims);
  if (width_of(tensor.type) == 0) return "a dtype is unknown";
  if (bytes < 0 || bytes > INT_MAX || tensor.dims.size() > kMaxRank) return "a shape is malformed";
  const bool rescales = is_one_of(node, {"ADD", "SUB", "MUL", "SQUARED_DIFFERENCE", "PRELU", "GELU",
                                         "QUANTIZE", "DEQUANTIZE", "MEAN", "SUM", "SOFTMAX"});
  // An empty list of axes may have any dtype.
  const bool is_empty_list = bytes == 0 && is_one_of(node, {"MEAN", "SUM"});
  return rescales && !is_empty_list && has_bad_quantization(tensor) ? "a quantization is bad"
                                                                    : nullptr;
}

}  // namespace

const char* reason_to_reject(const NodeSpec& node, const NodeSpec& valid) {
  const std::size_t inputs = node.inputs.size();
  const bool inputs_fit = is_one_of(node, {"PAD", "PADV2"}) ? inputs == 2 || inputs == 3
                                                            : inputs == valid.inputs.size();
  if (!inputs_fit && !is_one_of(node, {"CONCATENATION", "PACK"}))
    return "the inputs are miscounted";
  if (node.outputs.empty() || (node.outputs.size() != valid.outputs.size() &&
                               !is_one_of(node, {"SPLIT", "SPLIT_V", "UNPACK"}))) {
    return "the outputs are miscounted";
  }
  if (!node.has_options) return "the options are missing";
  for (const int index : node.inputs) {
    if (const char* reason = reason_in_tensor(node, index)) return reason;
    if (node.tensors[to_size(index)].is_compressed) return "an input is compressed";
  }
  for (const int index : node.outputs) {
    if (const char* reason = reason_in_tensor(node, index)) return reason;
    const auto uses = [index](const std::vector<int>& list) {
      return std::count(list.begin(), list.end(), index);
    };
    if (uses(node.inputs) + uses(node.outputs) > 1) return "an output is used twice";
  }
  return nullptr;
}

bool is_undisturbed(const NodeSpec& node) {
  return node.disturbance.kind == Disturbance::none &&
         std::all_of(node.tensors.begin(), node.tensors.end(),
                     [](const TensorSpec& tensor) { return tensor.misalignment == 0; });
}

bool has_misaligned_data(const NodeSpec& node) {
  const auto is_misaligned = [&node](int index) {
    const TensorSpec& tensor = node.tensors.at(to_size(index));
    return true_bytes(tensor.type, tensor.dims) > 0 &&
           tensor.misalignment % width_of(tensor.type) != 0;
  };
  return node.disturbance.kind == Disturbance::none &&
         (std::any_of(node.inputs.begin(), node.inputs.end(), is_misaligned) ||
          std::any_of(node.outputs.begin(), node.outputs.end(), is_misaligned));
}

bool blames_a_value(const NodeSpec& node, const std::string& log) {
  const auto says = [&log](const char* text) { return log.find(text) != std::string::npos; };
  if (is_one_of(node, {"FLOOR_DIV", "FLOOR_MOD"})) return says("invalid_argument in b");
  if (node.op == "RANGE") return says("invalid_argument in limit");
  if (is_one_of(node, {"NON_MAX_SUPPRESSION_V4", "NON_MAX_SUPPRESSION_V5"})) {
    return says("_threshold") || says("sigma");
  }
  return says("index_out_of_range in indices");
}

}  // namespace pluck::test
