// SPDX-License-Identifier: Apache-2.0
// Reads a node's options from TensorFlow Lite Micro's structs, and parses those that it lacks.
#include <cstddef>
#include <new>
#include <type_traits>

#include "integrations/tflm/bridge.h"

namespace pluck::detail::tflm {
namespace {

FusedActivation activation_from(TfLiteFusedActivation activation) {
  switch (activation) {
    case kTfLiteActNone: return FusedActivation::linear;
    case kTfLiteActRelu: return FusedActivation::relu;
    case kTfLiteActReluN1To1: return FusedActivation::relu_n1_to_1;
    case kTfLiteActRelu6: return FusedActivation::relu6;
    default: return FusedActivation::other;
  }
}

// Each returns whether pluck knows what the options mean.
template <class Params>
bool read_activation(const Params& params, Options& options) {
  options.activation = activation_from(params.activation);
  return options.activation != FusedActivation::other;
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

}  // namespace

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

Parser own_parser(Code code) {
  switch (code) {
    case BuiltinOperator_ONE_HOT: return parse<TfLiteOneHotParams>;
    case BuiltinOperator_GELU: return parse<TfLiteGeluParams>;
    case BuiltinOperator_BUCKETIZE: return parse<TfLiteBucketizeParams>;
    default: return parse<void>;
  }
}

}  // namespace pluck::detail::tflm
