// SPDX-License-Identifier: Apache-2.0
// What the norms and log-softmax share: their checks, and the choice of a way through the lines.
#pragma once

#include <pluck/norms.h>

#include "kernels/common/reduce.h"
#include "kernels/common/tuning.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

inline constexpr bool kHasHalfNormRows = tuning::kVectorNormsOfHalves && baseline::kHasFloatVectors;

// How a loop goes through its lines. It is chosen for the whole call, since the order of a sum
// must not depend on how threads divide the lines.
enum class NormForm : std::uint8_t {
  rows,    // Along each dense row, whose weights and biases are dense too.
  lanes,   // Several lines of f32 at once, each in a lane.
  single,  // One element at a time.
};

// The weights or biases of a line. If none are given, they repeat one that changes nothing.
struct LineFactors {
  const Byte* first;
  std::ptrdiff_t step;
};

struct NormParameters {
  NormForm form;
  Dtype dtype;
  float epsilon;
  // Infinite if `epsilon` is 0 or subnormal.
  float inverse_epsilon;
  float inverse_length;
  LineFactors weights;
  LineFactors biases;
};

// Writes the block's first output, which may be exactly its data.
using NormLoop = void (*)(const LineBlock& block, const NormParameters& parameters);

struct NormArguments {
  const TensorView& data;
  int axis;
  float epsilon = 0;
  // Either may be null.
  const TensorView* weight = nullptr;
  const TensorView* bias = nullptr;
};

Error normalize_out(KernelContext& ctx, const char* kernel, const NormArguments& arguments,
                    Tensor& out, NormLoop loop);
Shape normalize_shape(const NormArguments& arguments);

}  // namespace pluck::detail
