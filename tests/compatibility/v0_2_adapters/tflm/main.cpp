// SPDX-License-Identifier: Apache-2.0
// Uses all of <pluck/tflm.h> and <pluck/tflm_ops.h> as of release 0.2. Never edit this file.
#include <pluck/tflm.h>
#include <pluck/tflm_ops.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <type_traits>
#include <utility>

#define CHECK(...) record((__VA_ARGS__), __LINE__)

namespace {

namespace tflm = pluck::tflm;
using tflite::BuiltinOperator;

constexpr char kDetection[] = "TFLite_Detection_PostProcess";
constexpr int kAddCode = 0, kConvCode = 3, kCustomCode = 32, kMulCode = 18, kTileCode = 69;

int failures = 0;

void record(bool holds, int line) {
  if (!holds) std::printf("line %d failed\n", line);
  failures += holds ? 0 : 1;
}

// A firmware's resolver that has one kernel for every op, and no parsers.
class Stock : public tflm::OpResolver {
 public:
  using Parser = decltype(std::declval<tflm::OpResolver&>().GetOpDataParser(BuiltinOperator()));

  const tflm::Registration* FindOp(BuiltinOperator /*code*/) const override { return &kernel; }
  const tflm::Registration* FindOp(const char* /*name*/) const override { return &kernel; }
  Parser GetOpDataParser(BuiltinOperator /*code*/) const override { return nullptr; }

  tflm::Registration kernel = {};
};

bool is_kernel_of(const tflm::Registration& kernel, int code) {
  return kernel.builtin_code == code && kernel.prepare != nullptr && kernel.invoke != nullptr;
}

bool has_op(const tflm::OpResolver& resolver, int code) {
  return is_kernel_of(code == kCustomCode ? *resolver.FindOp(kDetection)
                                          : *resolver.FindOp(static_cast<BuiltinOperator>(code)),
                      code);
}

void hook(void* /*user*/, const char* /*kernel*/, pluck::ProfileEvent /*event*/) {}

void use_every_op(const Stock& stock) {
  const struct {
    const tflm::Op& op;
    int code;
  } ops[] = {{tflm::kAbs, 101},
             {tflm::kAdd, 0},
             {tflm::kArgMax, 56},
             {tflm::kArgMin, 79},
             {tflm::kAveragePool2D, 1},
             {tflm::kBroadcastTo, 130},
             {tflm::kBucketize, 147},
             {tflm::kCast, 53},
             {tflm::kCeil, 104},
             {tflm::kConcatenation, 2},
             {tflm::kCumsum, 128},
             {tflm::kDepthToSpace, 5},
             {tflm::kDequantize, 6},
             {tflm::kDetectionPostprocess, 32},
             {tflm::kDiv, 42},
             {tflm::kDynamicUpdateSlice, 151},
             {tflm::kElu, 111},
             {tflm::kEmbeddingLookup, 7},
             {tflm::kEqual, 71},
             {tflm::kExp, 47},
             {tflm::kFill, 94},
             {tflm::kFloor, 8},
             {tflm::kFloorDiv, 90},
             {tflm::kFloorMod, 95},
             {tflm::kGather, 36},
             {tflm::kGatherNd, 107},
             {tflm::kGelu, 150},
             {tflm::kGreater, 61},
             {tflm::kGreaterEqual, 62},
             {tflm::kHardSwish, 117},
             {tflm::kL2Normalization, 11},
             {tflm::kLeakyRelu, 98},
             {tflm::kLess, 58},
             {tflm::kLessEqual, 63},
             {tflm::kLog, 73},
             {tflm::kLogSoftmax, 50},
             {tflm::kLogicalAnd, 86},
             {tflm::kLogicalNot, 87},
             {tflm::kLogicalOr, 84},
             {tflm::kLogistic, 14},
             {tflm::kMaxPool2D, 17},
             {tflm::kMaximum, 55},
             {tflm::kMean, 40},
             {tflm::kMinimum, 57},
             {tflm::kMirrorPad, 100},
             {tflm::kMul, 18},
             {tflm::kNeg, 59},
             {tflm::kNonMaxSuppressionV4, 120},
             {tflm::kNonMaxSuppressionV5, 121},
             {tflm::kNotEqual, 72},
             {tflm::kOneHot, 85},
             {tflm::kPack, 83},
             {tflm::kPad, 34},
             {tflm::kPadV2, 60},
             {tflm::kPow, 78},
             {tflm::kPrelu, 54},
             {tflm::kQuantize, 114},
             {tflm::kRange, 96},
             {tflm::kReduceAll, 140},
             {tflm::kReduceAny, 91},
             {tflm::kReduceMax, 82},
             {tflm::kReduceMin, 89},
             {tflm::kReduceProd, 81},
             {tflm::kRelu, 19},
             {tflm::kRelu6, 21},
             {tflm::kResizeBilinear, 23},
             {tflm::kResizeNearestNeighbor, 97},
             {tflm::kReverseV2, 105},
             {tflm::kRound, 116},
             {tflm::kRsqrt, 76},
             {tflm::kScatterNd, 122},
             {tflm::kSegmentSum, 125},
             {tflm::kSelect, 64},
             {tflm::kSelectV2, 123},
             {tflm::kSlice, 65},
             {tflm::kSoftmax, 25},
             {tflm::kSpaceToDepth, 26},
             {tflm::kSplit, 49},
             {tflm::kSplitV, 102},
             {tflm::kSqrt, 75},
             {tflm::kSquare, 92},
             {tflm::kSquaredDifference, 99},
             {tflm::kStridedSlice, 45},
             {tflm::kSub, 41},
             {tflm::kSum, 74},
             {tflm::kTanh, 28},
             {tflm::kTile, 69},
             {tflm::kTopkV2, 48},
             {tflm::kTranspose, 39},
             {tflm::kUnpack, 88},
             {tflm::kUnsortedSegmentSum, 155}};
  const tflm::Resolver all(stock);
  static_assert(std::is_same_v<decltype(all), const tflm::Resolver<std::size(tflm::kAllOps)>>);
  for (const auto& each : ops) {
    CHECK(has_op(all, each.code));
    CHECK(has_op(tflm::Resolver(stock, each.op), each.code));
    CHECK(std::count(std::begin(tflm::kAllOps), std::end(tflm::kAllOps), &each.op) == 1);
  }
}

void use_named_ops(const Stock& stock) {
  tflm::Resolver<2> resolver(stock, tflm::kAdd, tflm::kTile);
  CHECK(has_op(resolver, kAddCode) && has_op(resolver, kTileCode));
  CHECK(resolver.FindOp(static_cast<BuiltinOperator>(kMulCode)) == &stock.kernel);
  CHECK(resolver.FindOp(kDetection) == &stock.kernel);
  CHECK(resolver.GetOpDataParser(static_cast<BuiltinOperator>(kTileCode)) != nullptr);
  CHECK(resolver.GetOpDataParser(static_cast<BuiltinOperator>(kConvCode)) == nullptr);

  tflm::ResolverBase& base = resolver;
  CHECK(&base.set_profile_hook(hook, &failures).set_serves_small_nodes(true) == &base);
  resolver.set_profile_hook(nullptr);
}

void use_registrations() {
  CHECK(is_kernel_of(tflm::registration<tflm::kAdd>(), kAddCode));
  const tflm::Registration detection = tflm::registration<tflm::kDetectionPostprocess>();
  CHECK(is_kernel_of(detection, kCustomCode) &&
        std::strcmp(detection.custom_name, kDetection) == 0);
}

}  // namespace

int main() {
  const Stock stock;
  use_every_op(stock);
  use_named_ops(stock);
  use_registrations();
  return failures == 0 ? 0 : 1;
}
