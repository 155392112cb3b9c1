// SPDX-License-Identifier: Apache-2.0
// The binary interface of TensorFlow Lite Micro's wheels, as far as the adapter uses it. These are
// only declarations: the interpreter, its allocator and its kernels are the wheel's own.
// PLUCK_TFLM_MOVED chooses the wheel from after the move into `tflite::micro`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// NOLINTBEGIN: the names and layouts are TFLM's.
#define USE_TFLM_COMPRESSION

void MicroPrintf(const char* format, ...);

namespace tflite {

enum BuiltinOperator : std::int32_t {
  BuiltinOperator_ADD = 0,
  BuiltinOperator_AVERAGE_POOL_2D = 1,
  BuiltinOperator_CONCATENATION = 2,
  BuiltinOperator_DEPTH_TO_SPACE = 5,
  BuiltinOperator_L2_NORMALIZATION = 11,
  BuiltinOperator_MAX_POOL_2D = 17,
  BuiltinOperator_MUL = 18,
  BuiltinOperator_RESIZE_BILINEAR = 23,
  BuiltinOperator_SOFTMAX = 25,
  BuiltinOperator_SPACE_TO_DEPTH = 26,
  BuiltinOperator_CUSTOM = 32,
  BuiltinOperator_GATHER = 36,
  BuiltinOperator_SUB = 41,
  BuiltinOperator_DIV = 42,
  BuiltinOperator_STRIDED_SLICE = 45,
  BuiltinOperator_PACK = 83,
  BuiltinOperator_ONE_HOT = 85,
  BuiltinOperator_UNPACK = 88,
  BuiltinOperator_RESIZE_NEAREST_NEIGHBOR = 97,
  BuiltinOperator_LEAKY_RELU = 98,
  BuiltinOperator_MIRROR_PAD = 100,
  BuiltinOperator_CUMSUM = 128,
  BuiltinOperator_BUCKETIZE = 147,
  BuiltinOperator_GELU = 150,
};

// A table of a FlatBuffer, which lies at the object's own address.
struct Table {
  template <class T>
  static T load(const char* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
  }
  const char* field(int number) const {
    const char* table = reinterpret_cast<const char*>(this);
    const char* slots = table - load<std::int32_t>(table);
    const int slot = 4 + 2 * number;
    const int offset = slot < load<std::uint16_t>(slots) ? load<std::uint16_t>(slots + slot) : 0;
    return offset != 0 ? table + offset : nullptr;
  }
  template <class T>
  T scalar(int number) const {
    return field(number) != nullptr ? load<T>(field(number)) : T();
  }
  template <class T>
  const T* child(int number) const {
    const char* at = field(number);
    return at != nullptr ? reinterpret_cast<const T*>(at + load<std::uint32_t>(at)) : nullptr;
  }
};
struct FloatVector {
  std::uint32_t length;
  std::uint32_t size() const { return length; }
  const float* data() const { return reinterpret_cast<const float*>(this + 1); }
};
struct OneHotOptions : Table {
  int axis() const { return scalar<int>(0); }
};
struct GeluOptions : Table {
  bool approximate() const { return scalar<char>(0) != 0; }
};
struct BucketizeOptions : Table {
  const FloatVector* boundaries() const { return child<FloatVector>(0); }
};
struct Operator : Table {
  template <class T>
  const T* options(int kind) const {
    return scalar<std::uint8_t>(3) == kind ? child<T>(4) : nullptr;
  }
  auto builtin_options_as_OneHotOptions() const { return options<OneHotOptions>(61); }
  auto builtin_options_as_BucketizeOptions() const { return options<BucketizeOptions>(115); }
  auto builtin_options_as_GeluOptions() const { return options<GeluOptions>(116); }
};

}  // namespace tflite

#ifdef PLUCK_TFLM_MOVED
namespace tflite::micro {
#endif

enum TfLiteStatus { kTfLiteOk, kTfLiteError };
enum TfLiteType {
  kTfLiteFloat32 = 1,
  kTfLiteInt32,
  kTfLiteUInt8,
  kTfLiteInt64,
  kTfLiteBool = 6,
  kTfLiteInt16,
  kTfLiteInt8 = 9,
  kTfLiteLastType = 31
};
enum TfLiteAllocationType : int { kTfLiteMmapRo = 1 };
enum TfLiteQuantizationType : int { kTfLiteAffineQuantization = 1 };
enum TfLiteFusedActivation : int {
  kTfLiteActNone,
  kTfLiteActRelu,
  kTfLiteActReluN1To1,
  kTfLiteActRelu6
};
enum TfLitePadding { kTfLitePaddingUnknown, kTfLitePaddingSame, kTfLitePaddingValid };
enum TfLiteMirrorPaddingMode {
  kTfLiteMirrorPaddingUnknown,
  kTfLiteMirrorPaddingReflect,
  kTfLiteMirrorPaddingSymmetric
};

struct TfLiteIntArray {
  int size;
  int data[];
};
struct TfLiteFloatArray {
  int size;
};
struct TfLiteAffineQuantization {
  TfLiteFloatArray* scale;
};
struct TfLitePtrUnion {
  void* data;
};
struct TfLiteTensor {
  struct {
    TfLiteQuantizationType type;
    void* params;
  } quantization;
  struct {
    float scale;
    std::int32_t zero_point;
  } params;
  TfLitePtrUnion data;
  TfLiteIntArray* dims;
  std::size_t bytes;
  TfLiteType type;
  TfLiteAllocationType allocation_type;
};
struct TfLiteEvalTensor {
  TfLitePtrUnion data;
  TfLiteIntArray* dims;
  TfLiteType type;
};
struct TfLiteNode {
  TfLiteIntArray *inputs, *outputs, *intermediates;
  void *user_data, *builtin_data;
  const void* custom_initial_data;
  int custom_initial_data_size;
};
struct TfLiteContext {
#ifndef PLUCK_TFLM_MOVED
  void* unused[3];
#endif
  void* impl_;
};
struct TFLMRegistration {
  void* (*init)(TfLiteContext*, const char*, std::size_t);
  void (*free)(TfLiteContext*, void*);
  TfLiteStatus (*prepare)(TfLiteContext*, TfLiteNode*);
  TfLiteStatus (*invoke)(TfLiteContext*, TfLiteNode*);
  void (*reset)(TfLiteContext*, void*);
  std::int32_t builtin_code;
  const char* custom_name;
};

struct TfLiteAddParams {
  TfLiteFusedActivation activation;
};
using TfLiteSubParams = TfLiteAddParams;
using TfLiteMulParams = TfLiteAddParams;
using TfLiteDivParams = TfLiteAddParams;
using TfLiteL2NormParams = TfLiteAddParams;
struct TfLitePackParams {
  int count, axis;
};
using TfLiteUnpackParams = TfLitePackParams;
struct TfLiteDepthToSpaceParams {
  int block_size;
};
using TfLiteSpaceToDepthParams = TfLiteDepthToSpaceParams;
struct TfLiteResizeBilinearParams {
  bool align_corners, half_pixel_centers;
};
using TfLiteResizeNearestNeighborParams = TfLiteResizeBilinearParams;
struct TfLitePoolParams {
  TfLitePadding padding;
  int stride_width, stride_height, filter_width, filter_height;
  TfLiteFusedActivation activation;
};
struct TfLiteConcatenationParams {
  int axis;
  TfLiteFusedActivation activation;
};
struct TfLiteGatherParams {
  int axis, batch_dims;
};
struct TfLiteStridedSliceParams {
  int begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask;
  bool offset;
};
struct TfLiteMirrorPaddingParams {
  TfLiteMirrorPaddingMode mode;
};
struct TfLiteCumsumParams {
  bool exclusive, reverse;
};
struct TfLiteSoftmaxParams {
  float beta;
};
struct TfLiteLeakyReluParams {
  float alpha;
};
struct TfLiteOneHotParams {
  int axis;
};
struct TfLiteGeluParams {
  bool approximate;
};
struct TfLiteBucketizeParams {
  int num_boundaries;
  const float* boundaries;
};

#ifndef PLUCK_TFLM_MOVED
namespace tflite {
#endif

struct NodeAndRegistration {
  TfLiteNode node;
  const TFLMRegistration* registration;
};

struct BuiltinDataAllocator {
  virtual void* Allocate(std::size_t size, std::size_t alignment) = 0;
};

#ifdef PLUCK_TFLM_MOVED
using ParseFunction = TfLiteStatus (*)(const Operator*, BuiltinDataAllocator*, void**);
#else
class ErrorReporter;
using ParseFunction = TfLiteStatus (*)(const Operator*, ErrorReporter*, BuiltinDataAllocator*,
                                       void**);
#endif

struct MicroOpResolver {
  virtual const TFLMRegistration* FindOp(BuiltinOperator) const = 0;
  virtual const TFLMRegistration* FindOp(const char*) const = 0;
  virtual ParseFunction GetOpDataParser(BuiltinOperator) const = 0;
  virtual ~MicroOpResolver() = default;
};

struct MicroContext {
  virtual ~MicroContext() = default;
  virtual void* AllocatePersistentBuffer(std::size_t) = 0;
  virtual TfLiteStatus RequestScratchBufferInArena(std::size_t, int*) = 0;
  virtual void* GetScratchBuffer(int) = 0;
  virtual TfLiteTensor* AllocateTempTfLiteTensor(int) = 0;
  virtual void DeallocateTempTfLiteTensor(TfLiteTensor*) = 0;
  virtual void AllocateTempBuffer() = 0;
  virtual void DeallocateTempBuffer() = 0;
  virtual TfLiteEvalTensor* GetEvalTensor(int) = 0;
  virtual void set_external_context() = 0;
  virtual void external_context() = 0;
  virtual void graph() = 0;
  virtual bool IsTensorCompressed(const TfLiteNode*, int) = 0;
};

inline MicroContext* GetMicroContext(const TfLiteContext* context) {
  return static_cast<MicroContext*>(context->impl_);
}

}  // namespace
// NOLINTEND
