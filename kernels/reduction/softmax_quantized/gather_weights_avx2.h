// The weights of a vector of elements, by AVX2's gather.
#pragma once

#include "kernels/common/running_address.h"
#include "platform/vector/vector.h"

PLUCK_BEGIN_AVX2
namespace pluck::detail::avx2 {

PLUCK_ALWAYS_INLINE Vec<int32_t> gather_weights(std::uintptr_t origin, const Byte* elements) {
  const __m256i indices = native(vload_widened<int32_t, int8_t>(elements));
  return from_native<int32_t>(_mm256_i32gather_epi32(pointer_to<int>(origin), indices, 4));
}

}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
