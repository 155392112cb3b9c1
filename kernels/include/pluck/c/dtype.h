// SPDX-License-Identifier: Apache-2.0
/// @file
/// The element types of tensors, called dtypes, for C.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An element type. A bool takes one byte, and any nonzero byte is true. PLUCK_F16 is IEEE 754 half
/// precision, and PLUCK_BF16 is bfloat16.
typedef uint8_t pluck_dtype;
enum {
  PLUCK_BOOL,
  PLUCK_I8,
  PLUCK_U8,
  PLUCK_I16,
  PLUCK_U16,
  PLUCK_I32,
  PLUCK_U32,
  PLUCK_I64,
  PLUCK_U64,
  PLUCK_F16,
  PLUCK_BF16,
  PLUCK_F32,
  PLUCK_F64
};

/// Returns the size of one element in bytes, or 0 if `dtype` is not a valid dtype.
size_t pluck_dtype_size(pluck_dtype dtype);

/// Returns the short name, such as "bool" or "f32", or "unknown" if `dtype` is not valid.
const char* pluck_dtype_name(pluck_dtype dtype);

/// Returns the bits of the nearest f16, with ties to even. Overflow gives infinity, and NaN stays
/// NaN.
uint16_t pluck_f16_from_float(float value);
/// Returns the bits of the nearest bf16, with ties to even. Overflow gives infinity, and NaN stays
/// NaN.
uint16_t pluck_bf16_from_float(float value);

/// Converts the bits of an f16 to `float`, which is exact.
float pluck_f16_to_float(uint16_t bits);
/// Converts the bits of a bf16 to `float`, which is exact.
float pluck_bf16_to_float(uint16_t bits);

#ifdef __cplusplus
}
#endif
