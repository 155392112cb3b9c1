// Lines of elements from one representation to another. Results are the same on every path.
#pragma once

#include <pluck/quantize.h>

#include "platform/compiler.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// `count` > 0 elements. The two sides share no byte, or are the same elements.
struct MapLine {
  Byte* to;
  std::ptrdiff_t to_step;
  const Byte* from;
  std::ptrdiff_t from_step;
  std::ptrdiff_t count;
};

inline constexpr DtypeSet kShortIntegers =
    PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16 | PLUCK_BUILD_U16;
inline constexpr DtypeSet kHalfDtypes = PLUCK_BUILD_F16 | PLUCK_BUILD_BF16;
inline constexpr DtypeSet kRealDtypes = kHalfDtypes | PLUCK_BUILD_F32;

// The ends of the range of an integer dtype of 8 or 16 bits.
constexpr std::int32_t least_value(Dtype dtype) {
  return is_signed_integer(dtype) ? -(std::int32_t{1} << (8 * dtype_size(dtype) - 1)) : 0;
}
constexpr std::int32_t greatest_value(Dtype dtype) {
  return least_value(dtype) + (std::int32_t{1} << 8 * dtype_size(dtype)) - 1;
}

// To f32, from a short integer or i32, which is dequantized; or from bool, f16 or bf16.
void to_reals(Isa isa, const MapLine& line, Dtype from, Quantization quantization);

// From f32 to a short integer, as `quantize_out` says.
void quantize_reals(Isa isa, const MapLine& line, Dtype to, Quantization quantization);

// From f32 to a short integer or i32, as `cast_out` says.
void truncate_reals(Isa isa, const MapLine& line, Dtype to);

// From f32 to f16 or bf16.
void round_to_halves(const MapLine& line, Dtype to);

// From an integer to one of another width, wrapping; but not from u32 to 64 bits.
void resize_integers(Isa isa, const MapLine& line, Dtype from, std::ptrdiff_t to_width);

// From f32 x to e^((x - peak) * factor), where no x exceeds the finite `peak`, and `factor` is
// positive and finite. A NaN gives 0.
void weigh_reals(Isa isa, const MapLine& line, float peak, float factor);

// The same for one element.
float weight_of(float x, float peak, float factor);

// Multiplies the results of `weigh_reals` by the reciprocal of their sum.
void normalize_weights(Isa isa, const MapLine& line, float reciprocal);

// e^-|x|, within 2e-7 + 1e-7 |x| relative; 0 from |x| = 66 on, and for NaN. It is exactly 1 at 0,
// and never rises with |x|, so a threshold can be moved through it exactly.
float decay(float x);

}  // namespace pluck::detail
