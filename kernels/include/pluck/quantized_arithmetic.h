// Arithmetic on quantized tensors, with the bytes of TensorFlow Lite Micro's reference kernels.
// Inputs broadcast, the zero points of i16 are 0, and results saturate, even where TFLM's 32 bits
// would overflow. None of these kernels needs scratch.
//
// `name_out` works out its multipliers in each call. `name_prepare` does that once, and `name_run`
// then gives the same result. A prepared struct is opaque, but holds no pointer and has the same
// bytes on every target, so a host program can print its words for a firmware's flash. `name_run`
// gives `invalid_argument` for one that is zeroed, or was made for another kernel or dtype.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>
#include <optional>

namespace pluck {

/// Bounds on the stored result, for a fused activation: a ReLU sets `low` to the output's zero
/// point. A bound that the dtype cannot hold, or `low` above `high`, gives `invalid_argument`.
struct FusedClampOptions {
  std::optional<std::int32_t> low;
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

struct PreparedAdd {
  std::uint32_t words[12];
};

/// `a + b`, for i8 or i16: TFLM's ADD. If twice the greater input scale is 2^20 times the output's
/// or more (2^15 for i16), it gives `invalid_argument`. `out` may be either input.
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
Error add_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedAdd& prepared, const FusedClampOptions& options = {});
Error add_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedAdd& prepared, Output out);

struct PreparedSub {
  std::uint32_t words[12];
};

/// `a - b`, for i8 or i16: TFLM's SUB. The rules of `add_quantized_out` hold.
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
Error sub_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedSub& prepared, const FusedClampOptions& options = {});
Error sub_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedSub& prepared, Output out);

struct PreparedMul {
  std::uint32_t words[12];
};

/// `a * b`, for i8 or i16: TFLM's MUL. `out` may be either input.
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
Error mul_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedMul& prepared, const FusedClampOptions& options = {});
Error mul_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedMul& prepared, Output out);

struct PreparedSquaredDifference {
  std::uint32_t words[12];
};

/// The square of `a - b`, for i8: TFLM's SQUARED_DIFFERENCE. `out` may be either input.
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
Error squared_difference_quantized_prepare(KernelContext& ctx, Dtype dtype,
                                           Quantization a_quantization, Quantization b_quantization,
                                           Quantization out_quantization,
                                           PreparedSquaredDifference& prepared);
Error squared_difference_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const PreparedSquaredDifference& prepared, Output out);

struct PreparedPrelu {
  std::uint32_t words[12];
};

/// `data`, times `slope` where it is negative, for i8: TFLM's PRELU. `out` may be either input.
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
Error prelu_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                              Quantization slope_quantization, Quantization out_quantization,
                              PreparedPrelu& prepared);
Error prelu_quantized_run(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          const PreparedPrelu& prepared, Output out);

struct PreparedRequantize {
  std::uint32_t words[72];
};

/// `data` at another scale and zero point, from i8, u8 or i16 to any of them: TFLM's QUANTIZE. If
/// both have one width, `out` may be `data` itself. The queries cannot check the output's zero
/// point, since they do not know its dtype.
/// @in_place out: data
Error requantize_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                     Quantization out_quantization, Output out);
Shape requantize_shape(const TensorView& data, Quantization data_quantization,
                       Quantization out_quantization);
ScratchSize requantize_scratch(const TensorView& data, Quantization data_quantization,
                               Quantization out_quantization);
Error requantize_prepare(KernelContext& ctx, Dtype data_dtype, Dtype out_dtype,
                         Quantization data_quantization, Quantization out_quantization,
                         PreparedRequantize& prepared);
Error requantize_run(KernelContext& ctx, const TensorView& data, const PreparedRequantize& prepared,
                     Output out);

}  // namespace pluck
