// SPDX-License-Identifier: Apache-2.0
// One node of a model with its tensors, and how the interpreter around it behaves.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "tests/tflm/wheel_types.h"

namespace pluck::test {

struct TensorSpec {
  TfLiteType type = kTfLiteFloat32;
  std::vector<int> dims;
  // Repeated to fill the tensor, and saturated to its type.
  std::vector<double> values;
  float scale = 0;
  int zero_point = 0;
  // More than 1 is quantization for each channel.
  int scale_count = 1;
  bool is_constant = false;
  bool is_compressed = false;
  // Bytes past an aligned address.
  int misalignment = 0;
};

enum class FieldKind : char { integer = 'i', real = 'f', flag = 'b', activation = 'a', mode = 'm' };

// A member of one of TFLM's structs of options.
struct Field {
  FieldKind kind;
  double value;
};

// What the firmware's own resolver has for the op.
enum class Stock { absent, keeps_small_nodes, working, failing, needs_scratch };

// What the rest of a hostile model does to a tensor after the node has been prepared.
struct Disturbance {
  enum Kind { none, reshape, overlap, no_memory } kind = none;
  int tensor = 0;
  std::vector<int> new_dims;
  // For `overlap`: `tensor` starts `offset` bytes into `other`.
  int other = 0;
  int offset = 0;
};

struct NodeSpec {
  std::string op;
  int code = 0;
  std::vector<TensorSpec> tensors;
  // Indices of tensors, or -1.
  std::vector<int> inputs;
  std::vector<int> outputs;
  bool has_options = true;
  std::vector<Field> fields;
  // The bytes of a custom op's options, or the boundaries of BUCKETIZE.
  std::vector<double> array;

  Stock stock = Stock::working;
  // The number of the request for arena memory that fails, or -1.
  int failing_request = -1;
  Disturbance disturbance;
};

// Reads what write_seeds.py prints. Returns no nodes if the text is malformed.
std::vector<NodeSpec> read_nodes(std::FILE* file);

void print_node(const NodeSpec& node, std::FILE* file);

// 0 for a type that the adapter does not take.
int width_of(TfLiteType type);

// The bytes that the sizes call for, without overflow. Negative if any size is.
double true_bytes(TfLiteType type, const std::vector<int>& dims);

}  // namespace pluck::test
