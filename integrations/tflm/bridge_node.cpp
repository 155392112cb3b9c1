// SPDX-License-Identifier: Apache-2.0
// A node's tensors and arena memory, as TensorFlow Lite Micro holds them.
#include <algorithm>
#include <cstddef>
#include <limits>

#include "integrations/tflm/bridge.h"

namespace pluck::detail::tflm {
namespace {

std::optional<Dtype> dtype_from(TfLiteType type) {
  switch (type) {
    case kTfLiteBool: return Dtype::boolean;
    case kTfLiteInt8: return Dtype::i8;
    case kTfLiteUInt8: return Dtype::u8;
    case kTfLiteInt16: return Dtype::i16;
    case kTfLiteInt32: return Dtype::i32;
    case kTfLiteInt64: return Dtype::i64;
    case kTfLiteFloat32: return Dtype::f32;
    default: return none;
  }
}

int size_of(const TfLiteIntArray* list) { return list != nullptr ? list->size : 0; }

// Negative if the node has no such tensor.
int tensor_index(const TfLiteIntArray* list, int number) {
  return number < size_of(list) ? list->data[number] : -1;
}

struct Operand {
  void* data = nullptr;
  Dtype dtype = Dtype::boolean;
  Shape shape = Shape::failed(Error::invalid_tensor);
};

Operand operand_at(Context* context, int index) {
  if (index < 0) return {};
  const TfLiteEvalTensor* tensor = GetMicroContext(context)->GetEvalTensor(index);
  const std::optional<Dtype> dtype = dtype_from(tensor->type);
  if (!dtype || tensor->dims == nullptr) return {};
  return {tensor->data.data, *dtype,
          Shape::of(tensor->dims->data, static_cast<std::size_t>(tensor->dims->size))};
}

Memory memory_at(Context* context, int index) {
  const TfLiteEvalTensor* tensor = GetMicroContext(context)->GetEvalTensor(index);
  const Dtype dtype = dtype_from(tensor->type).value_or(Dtype::boolean);
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(dtype));
  // Unsigned, since a product may overflow on its way to a size of 0.
  auto bytes = static_cast<std::size_t>(width);
  for (int axis = 0; axis < tensor->dims->size; ++axis) {
    bytes *= static_cast<std::size_t>(tensor->dims->data[axis]);
  }
  return {static_cast<unsigned char*>(tensor->data.data), static_cast<std::ptrdiff_t>(bytes),
          width};
}

// TFLM counts and aligns sizes in an `int`, and gives too little memory to one that overflows it.
constexpr std::size_t kMostBytes = INT32_MAX / 2;

bool is_plannable(const Operand& operand) {
  return operand.shape.ok() &&
         static_cast<std::size_t>(operand.shape.count()) <= kMostBytes / dtype_size(operand.dtype);
}

// Whether `index` is among the first `count` entries.
bool is_among(int index, const TfLiteIntArray* list, int count) {
  return count > 0 && std::find(list->data, list->data + count, index) != list->data + count;
}

// What only `prepare` can see of a tensor. The defaults stand if the arena has no space to ask.
struct Description {
  Quantization quantization = {std::numeric_limits<float>::quiet_NaN(), 0};
  bool is_writable = false;
};

Description describe(Context* context, int index) {
  Description description;
  MicroContext* micro = GetMicroContext(context);
  TfLiteTensor* tensor = index >= 0 ? micro->AllocateTempTfLiteTensor(index) : nullptr;
  if (tensor == nullptr) return description;
  const auto* affine = static_cast<const TfLiteAffineQuantization*>(tensor->quantization.params);
  const bool is_per_channel = tensor->quantization.type == kTfLiteAffineQuantization &&
                              affine != nullptr && affine->scale != nullptr &&
                              affine->scale->size > 1;
  if (!is_per_channel) description.quantization = {tensor->params.scale, tensor->params.zero_point};
  description.is_writable = tensor->allocation_type != kTfLiteMmapRo;
  micro->DeallocateTempTfLiteTensor(tensor);
  return description;
}

}  // namespace

bool has_plain_tensors(Context* context, const GraphNode* node) {
  const int input_count = size_of(node->inputs);
  for (int i = 0; i < input_count; ++i) {
    if (!is_plannable(operand_at(context, node->inputs->data[i]))) return false;
#ifdef USE_TFLM_COMPRESSION
    if (GetMicroContext(context)->IsTensorCompressed(node, i)) return false;
#endif
  }
  for (int i = 0; i < size_of(node->outputs); ++i) {
    const int index = node->outputs->data[i];
    if (!is_plannable(operand_at(context, index)) || !describe(context, index).is_writable ||
        is_among(index, node->inputs, input_count) || is_among(index, node->outputs, i)) {
      return false;
    }
  }
  return size_of(node->outputs) > 0;
}

Status prepare_stock(const Registration& stock, Context* context, GraphNode* node) {
  const bool is_custom = stock.builtin_code == BuiltinOperator_CUSTOM;
  const void* options = is_custom ? node->custom_initial_data : node->builtin_data;
  const auto length = static_cast<std::size_t>(is_custom ? node->custom_initial_data_size : 0);
  node->user_data = stock.init != nullptr
                        ? stock.init(context, static_cast<const char*>(options), length)
                        : nullptr;
  return stock.prepare != nullptr ? stock.prepare(context, node) : kTfLiteOk;
}

bool stock_has_cmsis_nn() {
#ifdef CMSIS_NN
  return true;
#else
  return false;
#endif
}

int Node::input_count() const { return size_of(handles_.node->inputs); }

int Node::output_count() const { return size_of(handles_.node->outputs); }

TensorView Node::input(int number) const {
  const Operand in = operand_at(handles_.context, tensor_index(handles_.node->inputs, number));
  if (preparing_ && in.data == nullptr) return TensorView::spec(in.dtype, in.shape);
  return TensorView(ConstBuffer(in.data, in.dtype), in.shape);
}

Dtype Node::input_dtype(int number) const {
  const int index = tensor_index(handles_.node->inputs, number);
  if (index < 0) return Dtype::boolean;
  const TfLiteType type = GetMicroContext(handles_.context)->GetEvalTensor(index)->type;
  return dtype_from(type).value_or(Dtype::boolean);
}

TensorView Node::declared(int number) const {
  const Operand out = operand_at(handles_.context, tensor_index(handles_.node->outputs, number));
  return TensorView::spec(out.dtype, out.shape);
}

Tensor Node::output(int number) const {
  const Operand out = operand_at(handles_.context, tensor_index(handles_.node->outputs, number));
  return Tensor::fixed(Buffer(out.data, out.dtype), out.shape);
}

Memory Node::input_memory(int number) const {
  return memory_at(handles_.context, handles_.node->inputs->data[number]);
}

Memory Node::output_memory(int number) const {
  return memory_at(handles_.context, handles_.node->outputs->data[number]);
}

bool Node::prefers_faster_stock() const { return handles_.prefers_faster_stock; }

Quantization Node::input_quantization(int number) const {
  return describe(handles_.context, tensor_index(handles_.node->inputs, number)).quantization;
}

Quantization Node::output_quantization() const {
  return describe(handles_.context, tensor_index(handles_.node->outputs, 0)).quantization;
}

bool Node::gives_reshaped(const Shape& shape, Dtype dtype) {
  if (gives(shape, dtype)) return true;
  if (!shape.ok() || !gives(declared().shape(), dtype) || !is_plannable({nullptr, dtype, shape})) {
    return false;
  }
  // An empty tensor has few bytes, but may have a size that TFLM's `int` cannot hold.
  for (const std::ptrdiff_t size : shape) {
    if (size != static_cast<int>(size)) return false;
  }
  // The declared sizes lie in the model, which may be in flash.
  MicroContext* micro = GetMicroContext(handles_.context);
  const std::size_t bytes = sizeof(int) * static_cast<std::size_t>(1 + shape.rank());
  auto* dims = static_cast<TfLiteIntArray*>(micro->AllocatePersistentBuffer(bytes));
  const int index = handles_.node->outputs->data[0];
  TfLiteTensor* tensor = dims != nullptr ? micro->AllocateTempTfLiteTensor(index) : nullptr;
  if (tensor == nullptr) return false;
  dims->size = shape.rank();
  for (int axis = 0; axis < shape.rank(); ++axis) dims->data[axis] = static_cast<int>(shape[axis]);
  tensor->dims = micro->GetEvalTensor(index)->dims = dims;
  micro->DeallocateTempTfLiteTensor(tensor);
  return true;
}

bool Node::has_stock_kernel() const { return handles_.stock != nullptr; }

// The kernel is prepared and run on a copy of the node, while its tensors are lent 256 elements.
bool Node::tabulate_stock_kernel(std::int8_t* table) const {
  MicroContext* micro = GetMicroContext(handles_.context);
  TfLiteEvalTensor* in = micro->GetEvalTensor(handles_.node->inputs->data[0]);
  TfLiteEvalTensor* out = micro->GetEvalTensor(handles_.node->outputs->data[0]);
  const TfLiteEvalTensor real_in = *in;
  const TfLiteEvalTensor real_out = *out;

  alignas(16) std::int8_t ramp[kTableSize];
  for (int i = 0; i < kTableSize; ++i) ramp[i] = static_cast<std::int8_t>(i + INT8_MIN);
  int rank_and_sizes[] = {4, 1, 1, 1, kTableSize};
  in->dims = out->dims = reinterpret_cast<TfLiteIntArray*>(rank_and_sizes);
  in->data.data = ramp;
  out->data.data = table;

  // Scratch has no memory yet, so a kernel that wants some cannot run. Requests are numbered in
  // order, and its own would fall between these two.
  GraphNode copy = *handles_.node;
  const std::optional<Scratch> before = request(1);
  const bool prepared = prepare_stock(*handles_.stock, handles_.context, &copy) == kTfLiteOk;
  const std::optional<Scratch> after = request(1);
  const bool filled = prepared && before && after && after->index == before->index + 1 &&
                      handles_.stock->invoke(handles_.context, &copy) == kTfLiteOk;
  if (handles_.stock->free != nullptr) handles_.stock->free(handles_.context, copy.user_data);
  *in = real_in;
  *out = real_out;
  return filled;
}

void* Node::allocate_bytes(std::size_t bytes) {
  handles_.node->user_data = GetMicroContext(handles_.context)->AllocatePersistentBuffer(bytes);
  return handles_.node->user_data;
}

const void* Node::state_bytes() const { return handles_.node->user_data; }

std::optional<Scratch> Node::request(std::size_t bytes) const {
  Scratch scratch = {-1, bytes};
  if (bytes == 0) return scratch;
  if (bytes > kMostBytes) return none;
  MicroContext* micro = GetMicroContext(handles_.context);
  if (micro->RequestScratchBufferInArena(bytes, &scratch.index) != kTfLiteOk) return none;
  return scratch;
}

void Node::lend(const Scratch& scratch) {
  if (scratch.bytes == 0) return;
  ctx.set_scratch(GetMicroContext(handles_.context)->GetScratchBuffer(scratch.index),
                  scratch.bytes);
}

}  // namespace pluck::detail::tflm
