// SPDX-License-Identifier: Apache-2.0
/// @file
/// Integer softmax from i8 to i8, bit-exact with TensorFlow Lite Micro's SOFTMAX.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

/// Options for `softmax_quantized_out`.
struct SoftmaxQuantizedOptions {
  /// The logits are multiplied by this. It must be positive, finite and not subnormal.
  float beta = 1;

  constexpr SoftmaxQuantizedOptions& set_beta(float value) {
    beta = value;
    return *this;
  }
};

/// Computes the softmax of i8 data along the last axis, as i8 with scale 1/256 and zero point -128.
/// If the exponentials of a row, relative to its largest, sum to 512 or more, the whole row becomes
/// -128. `beta` times the data's scale must exceed 2^-26, or the call returns `invalid_argument`.
///
/// Needs no scratch memory. However, a call with 128 elements or more is many times faster if it
/// has 1,031 bytes for a table.
/// @in_place out: data
Error softmax_quantized_out(KernelContext& ctx, const TensorView& data,
                            Quantization data_quantization, Output out,
                            const SoftmaxQuantizedOptions& options = {});
Shape softmax_quantized_shape(const TensorView& data, Quantization data_quantization,
                              const SoftmaxQuantizedOptions& options = {});
ScratchSize softmax_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                      const SoftmaxQuantizedOptions& options = {});

/// The table of exponentials for one scale and `beta`. It is opaque, but has the same bytes on
/// every target. You can copy it, or print its words on a host and keep them in flash.
struct PreparedSoftmax {
  std::uint32_t words[257];
};

/// Does the part of `softmax_quantized_out` that does not depend on the data, and fills `prepared`.
/// `dtype` must be i8.
Error softmax_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                                PreparedSoftmax& prepared,
                                const SoftmaxQuantizedOptions& options = {});
/// Does the same as `softmax_quantized_out` with a prepared table, and needs no scratch memory. A
/// struct that was not prepared gives `invalid_argument`.
Error softmax_quantized_run(KernelContext& ctx, const TensorView& data,
                            const PreparedSoftmax& prepared, Output out);

}  // namespace pluck
