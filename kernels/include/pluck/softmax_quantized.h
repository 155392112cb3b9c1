// Softmax in integers, from i8 to i8, with the bytes of TensorFlow Lite Micro's SOFTMAX.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

struct SoftmaxQuantizedOptions {
  /// Multiplies the logits. It is positive, finite and not subnormal.
  float beta = 1;

  constexpr SoftmaxQuantizedOptions& set_beta(float value) {
    beta = value;
    return *this;
  }
};

/// The softmax of i8 data along its last axis, as i8 at scale 1/256 and zero point -128. A row
/// whose exponentials, relative to its greatest, sum to 512 or more becomes all -128. `beta` times
/// the scale must exceed 2^-26, or the call gives `invalid_argument`.
///
/// `out` may be `data` itself. Needs no scratch, but a call of 128 elements or more is many times
/// faster with 1,031 bytes for a table.
/// @in_place out: data
Error softmax_quantized_out(KernelContext& ctx, const TensorView& data,
                            Quantization data_quantization, Output out,
                            const SoftmaxQuantizedOptions& options = {});
Shape softmax_quantized_shape(const TensorView& data, Quantization data_quantization,
                              const SoftmaxQuantizedOptions& options = {});
ScratchSize softmax_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                      const SoftmaxQuantizedOptions& options = {});

/// The exponentials of one scale and `beta`. Its words are opaque, and the same on every target, so
/// it may be copied, or printed on a host and kept in flash.
struct PreparedSoftmax {
  std::uint32_t words[257];
};

/// Does the part of `softmax_quantized_out` that does not depend on the data. `dtype` is i8.
Error softmax_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                                PreparedSoftmax& prepared,
                                const SoftmaxQuantizedOptions& options = {});
/// Does the rest, without scratch. A struct that was not prepared gives `invalid_argument`.
Error softmax_quantized_run(KernelContext& ctx, const TensorView& data,
                            const PreparedSoftmax& prepared, Output out);

}  // namespace pluck
