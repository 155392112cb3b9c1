// C: the element types of tensors.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An element type. A bool is one byte, and any byte but 0 is true.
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

/// The bytes in one element; 0 for a value that is no dtype.
size_t pluck_dtype_size(pluck_dtype dtype);

/// The short name, such as "bool" or "f32"; "unknown" for a value that is no dtype.
const char* pluck_dtype_name(pluck_dtype dtype);

/// The bits of the nearest 16-bit float, ties to even. Too large gives infinity; a NaN stays a NaN.
uint16_t pluck_f16_from_float(float value);
uint16_t pluck_bf16_from_float(float value);

/// The exact value of a 16-bit float.
float pluck_f16_to_float(uint16_t bits);
float pluck_bf16_to_float(uint16_t bits);

#ifdef __cplusplus
}
#endif
