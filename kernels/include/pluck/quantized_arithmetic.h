// SPDX-License-Identifier: Apache-2.0
/// @file
/// Arithmetic on quantized tensors, bit-exact with the reference kernels of TensorFlow Lite Micro
/// (TFLM).
///
/// Two inputs are broadcast together. The zero point of an i16 tensor must be 0. Results saturate,
/// even where TFLM's 32-bit arithmetic would overflow. These kernels need no scratch memory.
///
/// `name_out` computes its fixed-point multipliers on every call. To compute them only once, call
/// `name_prepare`, and pass the struct that it fills to `name_run`, which gives the same result as
/// `name_out`. A prepared struct is opaque, but it holds no pointers and has the same bytes on
/// every target. A host program can therefore print its words, for a firmware to keep in flash.
/// `name_run` returns `invalid_argument` if the struct is zeroed, or was prepared for another
/// kernel or dtype.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>
#include <optional>

namespace pluck {

/// Bounds on the stored result, which implement a fused activation. For a ReLU, set `low` to the
/// output's zero point. The call returns `invalid_argument` if the dtype cannot hold a bound, or if
/// `low` exceeds `high`.
struct FusedClampOptions {
  /// If set, the smallest value to store.
  std::optional<std::int32_t> low;
  /// If set, the largest value to store.
  std::optional<std::int32_t> high;

  constexpr FusedClampOptions& set_low(std::optional<std::int32_t> value) {
    low = value;
    return *this;
  }
  constexpr FusedClampOptions& set_high(std::optional<std::int32_t> value) {
    high = value;
    return *this;
  }
};

/// The multipliers that `add_quantized_prepare` computes.
struct PreparedAdd {
  std::uint32_t words[12];
};

/// Computes `a + b` for i8 or i16, like TFLM's ADD. `2 * max(a_scale, b_scale) / out_scale` must be
/// less than 2^20 for i8, and less than 2^15 for i16. Otherwise the call returns
/// `invalid_argument`.
/// @in_place out: a, b
Error add_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options = {});
Shape add_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options = {});
ScratchSize add_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization,
                                  const FusedClampOptions& options = {});
/// Validates the attributes of `add_quantized_out` for tensors of `dtype`, and fills `prepared`.
Error add_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedAdd& prepared, const FusedClampOptions& options = {});
/// Does the same as `add_quantized_out`, with prepared attributes.
Error add_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedAdd& prepared, Output out);

/// The multipliers that `sub_quantized_prepare` computes.
struct PreparedSub {
  std::uint32_t words[12];
};

/// Computes `a - b` for i8 or i16, like TFLM's SUB. The scales have the same limit as in
/// `add_quantized_out`.
/// @in_place out: a, b
Error sub_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options = {});
Shape sub_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options = {});
ScratchSize sub_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization,
                                  const FusedClampOptions& options = {});
/// Validates the attributes of `sub_quantized_out` for tensors of `dtype`, and fills `prepared`.
Error sub_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedSub& prepared, const FusedClampOptions& options = {});
/// Does the same as `sub_quantized_out`, with prepared attributes.
Error sub_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedSub& prepared, Output out);

/// The multipliers that `mul_quantized_prepare` computes.
struct PreparedMul {
  std::uint32_t words[12];
};

/// Computes `a * b` for i8 or i16, like TFLM's MUL.
/// @in_place out: a, b
Error mul_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options = {});
Shape mul_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options = {});
ScratchSize mul_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization,
                                  const FusedClampOptions& options = {});
/// Validates the attributes of `mul_quantized_out` for tensors of `dtype`, and fills `prepared`.
Error mul_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedMul& prepared, const FusedClampOptions& options = {});
/// Does the same as `mul_quantized_out`, with prepared attributes.
Error mul_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedMul& prepared, Output out);

/// The multipliers that `squared_difference_quantized_prepare` computes.
struct PreparedSquaredDifference {
  std::uint32_t words[12];
};

/// Computes the square of `a - b` for i8, like TFLM's SQUARED_DIFFERENCE.
/// @in_place out: a, b
Error squared_difference_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       Quantization a_quantization, Quantization b_quantization,
                                       Quantization out_quantization, Output out);
Shape squared_difference_quantized_shape(const TensorView& a, const TensorView& b,
                                         Quantization a_quantization, Quantization b_quantization,
                                         Quantization out_quantization);
ScratchSize squared_difference_quantized_scratch(const TensorView& a, const TensorView& b,
                                                 Quantization a_quantization,
                                                 Quantization b_quantization,
                                                 Quantization out_quantization);
/// Validates the attributes of `squared_difference_quantized_out`, and fills `prepared`. `dtype`
/// must be i8.
Error squared_difference_quantized_prepare(KernelContext& ctx, Dtype dtype,
                                           Quantization a_quantization, Quantization b_quantization,
                                           Quantization out_quantization,
                                           PreparedSquaredDifference& prepared);
/// Does the same as `squared_difference_quantized_out`, with prepared attributes.
Error squared_difference_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const PreparedSquaredDifference& prepared, Output out);

/// The multipliers that `prelu_quantized_prepare` computes.
struct PreparedPrelu {
  std::uint32_t words[12];
};

/// Computes `slope * data` where `data` is negative and `data` elsewhere, for i8, like TFLM's
/// PRELU.
/// @in_place out: data, slope
Error prelu_quantized_out(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          Quantization data_quantization, Quantization slope_quantization,
                          Quantization out_quantization, Output out);
Shape prelu_quantized_shape(const TensorView& data, const TensorView& slope,
                            Quantization data_quantization, Quantization slope_quantization,
                            Quantization out_quantization);
ScratchSize prelu_quantized_scratch(const TensorView& data, const TensorView& slope,
                                    Quantization data_quantization, Quantization slope_quantization,
                                    Quantization out_quantization);
/// Validates the attributes of `prelu_quantized_out`, and fills `prepared`. `dtype` must be i8.
Error prelu_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                              Quantization slope_quantization, Quantization out_quantization,
                              PreparedPrelu& prepared);
/// Does the same as `prelu_quantized_out`, with prepared attributes.
Error prelu_quantized_run(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          const PreparedPrelu& prepared, Output out);

/// The constants that `requantize_prepare` computes.
struct PreparedRequantize {
  std::uint32_t words[72];
};

/// Converts i8, u8 or i16 data to another scale and zero point, in any of these dtypes, like TFLM's
/// QUANTIZE. It works in place only if both dtypes have the same size.
///
/// The shape and scratch queries cannot check the output's zero point, because they do not know its
/// dtype.
/// @in_place out: data
Error requantize_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                     Quantization out_quantization, Output out);
Shape requantize_shape(const TensorView& data, Quantization data_quantization,
                       Quantization out_quantization);
ScratchSize requantize_scratch(const TensorView& data, Quantization data_quantization,
                               Quantization out_quantization);
/// Validates the attributes of `requantize_out` for the two dtypes, and fills `prepared`.
Error requantize_prepare(KernelContext& ctx, Dtype data_dtype, Dtype out_dtype,
                         Quantization data_quantization, Quantization out_quantization,
                         PreparedRequantize& prepared);
/// Does the same as `requantize_out`, with prepared attributes.
Error requantize_run(KernelContext& ctx, const TensorView& data, const PreparedRequantize& prepared,
                     Output out);

}  // namespace pluck
