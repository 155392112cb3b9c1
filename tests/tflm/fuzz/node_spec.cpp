// SPDX-License-Identifier: Apache-2.0
#include "tests/tflm/fuzz/node_spec.h"

#include <cstdlib>

namespace pluck::test {
namespace {

class Reader {
 public:
  explicit Reader(std::FILE* file) : file_(file) {}

  bool ok() const { return ok_; }
  const char* word() {
    ok_ = ok_ && std::fscanf(file_, "%63s", word_) == 1;
    return ok_ ? word_ : "0";
  }
  double real() { return std::strtod(word(), nullptr); }
  int integer() { return static_cast<int>(real()); }
  template <class T>
  std::vector<T> list() {
    std::vector<T> values(static_cast<std::size_t>(integer()));
    for (T& value : values) value = static_cast<T>(real());
    return values;
  }

 private:
  std::FILE* file_;
  char word_[64] = {};
  bool ok_ = true;
};

TensorSpec read_tensor(Reader& reader) {
  TensorSpec tensor;
  tensor.type = static_cast<TfLiteType>(reader.integer());
  tensor.is_constant = reader.integer() != 0;
  tensor.scale = static_cast<float>(reader.real());
  tensor.zero_point = reader.integer();
  tensor.dims = reader.list<int>();
  tensor.values = reader.list<double>();
  return tensor;
}

template <class T>
void print_list(std::FILE* file, const char* name, const std::vector<T>& values) {
  std::fprintf(file, " %s [", name);
  for (std::size_t i = 0; i < values.size() && i < 12; ++i) {
    std::fprintf(file, " %.10g", static_cast<double>(values[i]));
  }
  std::fputs(" ]", file);
}

}  // namespace

std::vector<NodeSpec> read_nodes(std::FILE* file) {
  std::vector<NodeSpec> nodes;
  for (Reader reader(file);;) {
    NodeSpec node;
    node.op = reader.word();
    if (!reader.ok()) return nodes;
    node.code = reader.integer();
    node.fields.resize(static_cast<std::size_t>(reader.integer()));
    for (Field& field : node.fields)
      field = {static_cast<FieldKind>(*reader.word()), reader.real()};
    node.array = reader.list<double>();
    const int input_count = reader.integer();
    for (int index = 0, count = reader.integer(); index < count; ++index) {
      node.tensors.push_back(read_tensor(reader));
      (index < input_count ? node.inputs : node.outputs).push_back(index);
    }
    if (!reader.ok()) return {};
    nodes.push_back(node);
  }
}

void print_node(const NodeSpec& node, std::FILE* file) {
  std::fputs(node.op.c_str(), file);
  print_list(file, "inputs", node.inputs);
  print_list(file, "outputs", node.outputs);
  std::fputs(node.has_options ? " options" : " without its options", file);
  for (const Field& field : node.fields) std::fprintf(file, " %.10g", field.value);
  int index = 0;
  for (const TensorSpec& tensor : node.tensors) {
    std::fprintf(file, "\n  %d: type %d%s%s, misaligned by %d, %d scales of %g, zero point %d,",
                 index++, tensor.type, tensor.is_constant ? ", constant" : "",
                 tensor.is_compressed ? ", compressed" : "", tensor.misalignment,
                 tensor.scale_count, static_cast<double>(tensor.scale), tensor.zero_point);
    print_list(file, "dims", tensor.dims);
    print_list(file, "values", tensor.values);
  }
  const Disturbance& later = node.disturbance;
  std::fprintf(file, "\n  stock %d, failing request %d, disturbance %d of %d, at %d + %d,",
               static_cast<int>(node.stock), node.failing_request, later.kind, later.tensor,
               later.other, later.offset);
  print_list(file, "dims", later.new_dims);
  std::fputc('\n', file);
}

int width_of(TfLiteType type) {
  switch (type) {
    case kTfLiteBool:
    case kTfLiteInt8:
    case kTfLiteUInt8: return 1;
    case kTfLiteInt16: return 2;
    case kTfLiteInt32:
    case kTfLiteFloat32: return 4;
    case kTfLiteInt64: return 8;
    default: return 0;
  }
}

double true_bytes(TfLiteType type, const std::vector<int>& dims) {
  double bytes = width_of(type);
  for (const int size : dims) {
    if (size < 0) return -1;
    bytes = size == 0 ? 0 : bytes * size;
  }
  return bytes;
}

}  // namespace pluck::test
