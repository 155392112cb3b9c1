// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_BOOL, Dtype::boolean);
PLUCK_SAME_VALUE(PLUCK_I8, Dtype::i8);
PLUCK_SAME_VALUE(PLUCK_U8, Dtype::u8);
PLUCK_SAME_VALUE(PLUCK_I16, Dtype::i16);
PLUCK_SAME_VALUE(PLUCK_U16, Dtype::u16);
PLUCK_SAME_VALUE(PLUCK_I32, Dtype::i32);
PLUCK_SAME_VALUE(PLUCK_U32, Dtype::u32);
PLUCK_SAME_VALUE(PLUCK_I64, Dtype::i64);
PLUCK_SAME_VALUE(PLUCK_U64, Dtype::u64);
PLUCK_SAME_VALUE(PLUCK_F16, Dtype::f16);
PLUCK_SAME_VALUE(PLUCK_BF16, Dtype::bf16);
PLUCK_SAME_VALUE(PLUCK_F32, Dtype::f32);
PLUCK_SAME_VALUE(PLUCK_F64, Dtype::f64);

using pluck::BFloat16;
using pluck::Dtype;
using pluck::Half;

size_t pluck_dtype_size(pluck_dtype dtype) { return dtype_size(static_cast<Dtype>(dtype)); }
const char* pluck_dtype_name(pluck_dtype dtype) { return dtype_name(static_cast<Dtype>(dtype)); }

uint16_t pluck_f16_from_float(float value) { return Half::from_float(value).bits; }
uint16_t pluck_bf16_from_float(float value) { return BFloat16::from_float(value).bits; }
float pluck_f16_to_float(uint16_t bits) { return Half{bits}.to_float(); }
float pluck_bf16_to_float(uint16_t bits) { return BFloat16{bits}.to_float(); }
