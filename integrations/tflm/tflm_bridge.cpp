// All that touches the types of TensorFlow Lite Micro.
#include <pluck/tflm.h>
#include <tensorflow/lite/micro/kernels/kernel_util.h>
#include <tensorflow/lite/micro/micro_log.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>

#include "integrations/tflm/node.h"

namespace pluck::tflm {

using namespace runtime;  // NOLINT(google-build-using-namespace)

struct Node::Handles {
  Context* context;
  GraphNode* node;
  const Registration* stock = nullptr;
  bool prefers_faster_stock = false;
};

namespace {

constexpr char kDetectionName[] = "TFLite_Detection_PostProcess";

// Tensors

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

// TFLM counts a tensor's bytes in an `int`, and gives too little memory to one that overflows it.
bool is_countable(const Operand& operand) {
  return static_cast<std::size_t>(operand.shape.count()) <= INT32_MAX / dtype_size(operand.dtype);
}

// What only `prepare` can see of a tensor.
struct Description {
  Quantization quantization = {std::numeric_limits<float>::quiet_NaN(), 0};
  bool is_constant = false;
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
  description.is_constant = tensor->allocation_type == kTfLiteMmapRo;
  micro->DeallocateTempTfLiteTensor(tensor);
  return description;
}

bool has_plain_tensors(Context* context, const GraphNode* node) {
  for (int i = 0; i < size_of(node->inputs); ++i) {
    if (!is_countable(operand_at(context, node->inputs->data[i]))) return false;
#ifdef USE_TFLM_COMPRESSION
    if (GetMicroContext(context)->IsTensorCompressed(node, i)) return false;
#endif
  }
  for (int i = 0; i < size_of(node->outputs); ++i) {
    const int index = node->outputs->data[i];
    if (!is_countable(operand_at(context, index)) || describe(context, index).is_constant) {
      return false;
    }
  }
  return true;
}

// Options

Activation activation_from(TfLiteFusedActivation activation) {
  switch (activation) {
    case kTfLiteActNone: return Activation::linear;
    case kTfLiteActRelu: return Activation::relu;
    case kTfLiteActReluN1To1: return Activation::relu_n1_to_1;
    case kTfLiteActRelu6: return Activation::relu6;
    default: return Activation::other;
  }
}

// Each returns whether pluck knows what the options mean.
template <class Params>
bool read_activation(const Params& params, Options& options) {
  options.activation = activation_from(params.activation);
  return options.activation != Activation::other;
}

template <class Params>
bool read_axis(const Params& params, Options& options) {
  options.axis = params.axis;
  return true;
}

template <class Params>
bool read_block(const Params& params, Options& options) {
  options.block_size = params.block_size;
  return true;
}

template <class Params>
bool read_resize(const Params& params, Options& options) {
  options.align_corners = params.align_corners;
  options.half_pixel = params.half_pixel_centers;
  return true;
}

bool read(const TfLitePoolParams& params, Options& options) {
  options.same_padding = params.padding == kTfLitePaddingSame;
  options.window[0] = params.filter_height;
  options.window[1] = params.filter_width;
  options.stride[0] = params.stride_height;
  options.stride[1] = params.stride_width;
  return read_activation(params, options) && params.padding != kTfLitePaddingUnknown;
}

bool read(const TfLiteConcatenationParams& params, Options& options) {
  return read_axis(params, options) && params.activation == kTfLiteActNone;
}

bool read(const TfLiteGatherParams& params, Options& options) {
  options.batch_dims = params.batch_dims;
  return read_axis(params, options);
}

bool read(const TfLiteStridedSliceParams& params, Options& options) {
  options.begin_mask = params.begin_mask;
  options.end_mask = params.end_mask;
  options.shrink_mask = params.shrink_axis_mask;
  return params.ellipsis_mask == 0 && params.new_axis_mask == 0 && !params.offset;
}

bool read(const TfLiteMirrorPaddingParams& params, Options& options) {
  options.symmetric = params.mode == kTfLiteMirrorPaddingSymmetric;
  return params.mode != kTfLiteMirrorPaddingUnknown;
}

bool read(const TfLiteCumsumParams& params, Options& options) {
  options.exclusive = params.exclusive;
  options.reverse = params.reverse;
  return true;
}

bool read(const TfLiteSoftmaxParams& params, Options& options) {
  options.beta = params.beta;
  return true;
}

bool read(const TfLiteLeakyReluParams& params, Options& options) {
  options.alpha = params.alpha;
  return true;
}

bool read(const TfLiteGeluParams& params, Options& options) {
  options.approximate = params.approximate;
  return true;
}

bool read(const TfLiteBucketizeParams& params, Options& options) {
  options.array = params.boundaries;
  options.array_length = static_cast<std::size_t>(params.num_boundaries);
  return params.num_boundaries >= 0;
}

// The options are missing if the firmware's resolver has no parser for them.
template <class Params, bool (*kRead)(const Params&, Options&) = read>
bool from(const GraphNode& node, Options& options) {
  return node.builtin_data != nullptr &&
         kRead(*static_cast<const Params*>(node.builtin_data), options);
}

bool read_options(std::int32_t code, const GraphNode& node, Options& to) {
  switch (code) {
    case BuiltinOperator_ADD: return from<TfLiteAddParams, read_activation>(node, to);
    case BuiltinOperator_SUB: return from<TfLiteSubParams, read_activation>(node, to);
    case BuiltinOperator_MUL: return from<TfLiteMulParams, read_activation>(node, to);
    case BuiltinOperator_DIV: return from<TfLiteDivParams, read_activation>(node, to);
    case BuiltinOperator_L2_NORMALIZATION:
      return from<TfLiteL2NormParams, read_activation>(node, to);
    case BuiltinOperator_PACK: return from<TfLitePackParams, read_axis>(node, to);
    case BuiltinOperator_UNPACK: return from<TfLiteUnpackParams, read_axis>(node, to);
    case BuiltinOperator_ONE_HOT: return from<TfLiteOneHotParams, read_axis>(node, to);
    case BuiltinOperator_DEPTH_TO_SPACE:
      return from<TfLiteDepthToSpaceParams, read_block>(node, to);
    case BuiltinOperator_SPACE_TO_DEPTH:
      return from<TfLiteSpaceToDepthParams, read_block>(node, to);
    case BuiltinOperator_RESIZE_BILINEAR:
      return from<TfLiteResizeBilinearParams, read_resize>(node, to);
    case BuiltinOperator_RESIZE_NEAREST_NEIGHBOR:
      return from<TfLiteResizeNearestNeighborParams, read_resize>(node, to);
    case BuiltinOperator_AVERAGE_POOL_2D:
    case BuiltinOperator_MAX_POOL_2D: return from<TfLitePoolParams>(node, to);
    case BuiltinOperator_CONCATENATION: return from<TfLiteConcatenationParams>(node, to);
    case BuiltinOperator_GATHER: return from<TfLiteGatherParams>(node, to);
    case BuiltinOperator_STRIDED_SLICE: return from<TfLiteStridedSliceParams>(node, to);
    case BuiltinOperator_MIRROR_PAD: return from<TfLiteMirrorPaddingParams>(node, to);
    case BuiltinOperator_CUMSUM: return from<TfLiteCumsumParams>(node, to);
    case BuiltinOperator_SOFTMAX: return from<TfLiteSoftmaxParams>(node, to);
    case BuiltinOperator_LEAKY_RELU: return from<TfLiteLeakyReluParams>(node, to);
    case BuiltinOperator_GELU: return from<TfLiteGeluParams>(node, to);
    case BuiltinOperator_BUCKETIZE: return from<TfLiteBucketizeParams>(node, to);
    case BuiltinOperator_CUSTOM:
      to.array = node.custom_initial_data;
      to.array_length = static_cast<std::size_t>(node.custom_initial_data_size);
      return to.array != nullptr;
    default: return true;
  }
}

// Parsers, for the ops that TFLM lacks

void fill(const Operator& op, TfLiteOneHotParams& params) {
  if (const auto* given = op.builtin_options_as_OneHotOptions()) params.axis = given->axis();
}

void fill(const Operator& op, TfLiteGeluParams& params) {
  const auto* given = op.builtin_options_as_GeluOptions();
  params.approximate = given != nullptr && given->approximate();
}

void fill(const Operator& op, TfLiteBucketizeParams& params) {
  const auto* given = op.builtin_options_as_BucketizeOptions();
  const auto* boundaries = given != nullptr ? given->boundaries() : nullptr;
  params.num_boundaries = boundaries != nullptr ? static_cast<int>(boundaries->size()) : -1;
  params.boundaries = boundaries != nullptr ? boundaries->data() : nullptr;
}

template <class Params>
Status parse([[maybe_unused]] const Operator* op, [[maybe_unused]] BuiltinDataAllocator* allocator,
             void** parsed) {
  *parsed = nullptr;
  if constexpr (!std::is_void_v<Params>) {
    void* memory = allocator->Allocate(sizeof(Params), alignof(Params));
    if (memory == nullptr) return kTfLiteError;
    fill(*op, *new (memory) Params());
    *parsed = memory;
  }
  return kTfLiteOk;
}

// Before the move into `tflite::micro`, a parser also took an error reporter.
template <class Params, class Reporter>
Status parse(const Operator* op, Reporter* /*reporter*/, BuiltinDataAllocator* allocator,
             void** parsed) {
  return parse<Params>(op, allocator, parsed);
}

// Running

// pluck gives the bytes of TFLM's default build, which rounds twice when it rescales.
bool stock_rounds_otherwise([[maybe_unused]] const Op& op, [[maybe_unused]] const Node& node) {
#if (defined(TFLITE_SINGLE_ROUNDING) && TFLITE_SINGLE_ROUNDING) || \
    defined(CMSIS_NN_USE_SINGLE_ROUNDING)
  switch (op.code) {
    case BuiltinOperator_ADD:
    case BuiltinOperator_SUB:
    case BuiltinOperator_MUL:
    case BuiltinOperator_SQUARED_DIFFERENCE:
    case BuiltinOperator_PRELU:
    case BuiltinOperator_QUANTIZE:
    case BuiltinOperator_MEAN:
    case BuiltinOperator_SUM:
    case BuiltinOperator_SOFTMAX:
    case BuiltinOperator_RESIZE_BILINEAR: return is_quantized(node.input_dtype(0));
    default: break;
  }
#endif
  return false;
}

bool stock_is_faster(const Op& op, const Node& node) {
  if (op.least_elements == nullptr) return false;
  std::ptrdiff_t most = node.declared().count();
  for (int i = 0; i < node.input_count(); ++i) most = std::max(most, node.input(i).count());
  return most < op.least_elements(node);
}

bool accepts(const Op& op, const Node::Handles& handles) {
  Node node(handles, true);
  return has_plain_tensors(handles.context, handles.node) &&
         read_options(op.code, *handles.node, node.options) && !stock_rounds_otherwise(op, node) &&
         !(handles.prefers_faster_stock && stock_is_faster(op, node)) && op.serve(node);
}

Status refuse(const Op& op) {
  static_cast<void>(op);  // A build without messages drops the call.
  MicroPrintf("pluck cannot serve this node, and the resolver has no other kernel for op %d",
              static_cast<int>(op.code));
  return kTfLiteError;
}

// Not inlined, so that the text takes no stack while kernels run.
[[gnu::noinline]] Status report([[maybe_unused]] const Failure& failure) {
#ifndef TF_LITE_STRIP_ERROR_STRINGS
  char text[160];
  format_failure(failure, text, sizeof text);
  MicroPrintf("pluck: %s", text);
#endif
  return kTfLiteError;
}

Status run(const Op& op, const Node::Handles& handles, ProfileHook hook, void* user) {
  Node node(handles, false);
  node.ctx.set_profile_hook(hook, user);
  read_options(op.code, *handles.node, node.options);
  if (op.serve(node)) return kTfLiteOk;
  // An op that stops before any kernel has found a fault in the values of an input.
  node.ctx.fail({Error::invalid_argument});
  return report(node.ctx.failure());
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

// TFLM does not pass a kernel its registration, but its interpreter keeps that beside the node.
const Registration*& registration_of(GraphNode* node) {
  static_assert(offsetof(NodeAndRegistration, node) == 0);
  return reinterpret_cast<NodeAndRegistration*>(node)->registration;
}

}  // namespace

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
  if (!shape.ok() || !gives(declared().shape(), dtype) || !is_countable({nullptr, dtype, shape})) {
    return false;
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
  if (in == out) return false;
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
  // The planner adds sizes up in an `int`.
  if (bytes > INT32_MAX / 2) return none;
  MicroContext* micro = GetMicroContext(handles_.context);
  if (micro->RequestScratchBufferInArena(bytes, &scratch.index) != kTfLiteOk) return none;
  return scratch;
}

void Node::lend(const Scratch& scratch) {
  if (scratch.bytes == 0) return;
  ctx.set_scratch(GetMicroContext(handles_.context)->GetScratchBuffer(scratch.index),
                  scratch.bytes);
}

Status runtime::prepare_alone(const Op& op, Context* context, GraphNode* node) {
  return accepts(op, {context, node}) ? kTfLiteOk : refuse(op);
}

Status runtime::invoke_alone(const Op& op, Context* context, GraphNode* node) {
  return run(op, {context, node}, nullptr, nullptr);
}

void ResolverBase::enter(const Op* const* ops, Entry* entries, std::size_t count) {
  first_ = entries;
  count_ = count;
  for (std::size_t i = 0; i < count; ++i) {
    entries[i] = {{}, ops[i], this};
    Registration& registration = entries[i].registration;
    registration.prepare = prepare;
    registration.invoke = invoke;
    registration.builtin_code = ops[i]->code;
    if (ops[i]->code == BuiltinOperator_CUSTOM) registration.custom_name = kDetectionName;
  }
}

const Registration* ResolverBase::find(std::int32_t code) const {
  for (std::size_t i = 0; i < count_; ++i) {
    if (first_[i].op->code == code) return &first_[i].registration;
  }
  return nullptr;
}

const Registration* ResolverBase::FindOp(Code code) const {
  const Registration* own = code != BuiltinOperator_CUSTOM ? find(code) : nullptr;
  return own != nullptr ? own : stock_.FindOp(code);
}

const Registration* ResolverBase::FindOp(const char* name) const {
  const bool is_detection = std::strcmp(name, kDetectionName) == 0;
  const Registration* own = is_detection ? find(BuiltinOperator_CUSTOM) : nullptr;
  return own != nullptr ? own : stock_.FindOp(name);
}

Parser ResolverBase::GetOpDataParser(Code code) const {
  const Parser parser = stock_.GetOpDataParser(code);
  if (parser != nullptr || find(code) == nullptr) return parser;
  switch (code) {
    case BuiltinOperator_ONE_HOT: return parse<TfLiteOneHotParams>;
    case BuiltinOperator_GELU: return parse<TfLiteGeluParams>;
    case BuiltinOperator_BUCKETIZE: return parse<TfLiteBucketizeParams>;
    default: return parse<void>;
  }
}

Status ResolverBase::prepare(Context* context, GraphNode* node) {
  const auto& entry = *reinterpret_cast<const Entry*>(registration_of(node));
  const OpResolver& resolver = entry.owner->stock_;
  const Registration* stock = entry.op->code == BuiltinOperator_CUSTOM
                                  ? resolver.FindOp(kDetectionName)
                                  : resolver.FindOp(static_cast<Code>(entry.op->code));
  const bool prefers_faster_stock = stock != nullptr && !entry.owner->serves_small_nodes_;
  if (accepts(*entry.op, {context, node, stock, prefers_faster_stock})) return kTfLiteOk;
  if (stock == nullptr) return refuse(*entry.op);
  // From here on the interpreter calls the stock kernel itself, at no cost to the node.
  registration_of(node) = stock;
  return prepare_stock(*stock, context, node);
}

Status ResolverBase::invoke(Context* context, GraphNode* node) {
  const auto& entry = *reinterpret_cast<const Entry*>(registration_of(node));
  return run(*entry.op, {context, node}, entry.owner->hook_, entry.owner->hook_user_);
}

}  // namespace pluck::tflm
