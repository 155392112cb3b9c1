// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/loops/index_decode.h"

namespace pluck::detail {

std::ptrdiff_t load_saturated(const Byte* from, Dtype dtype) {
  std::ptrdiff_t index = 0;
  with_index_type(dtype, [&](auto type) { index = load_saturated<decltype(type)>(from); });
  return index;
}

std::ptrdiff_t decode_index(const IndexCoding& coding, const Byte* index) {
  const std::ptrdiff_t limit = coding.limit;
  const std::ptrdiff_t position =
      wrap_index(load_saturated(index, coding.dtype), coding.policy.wrap_negative ? limit : 0);
  if (is_position(position, limit)) return position;
  // The check rejects a clamp into an empty axis.
  return coding.policy.out_of_range == OutOfRange::skip ? kSkipped : position < 0 ? 0 : limit - 1;
}

void decode_indices(const IndexCoding& coding, std::ptrdiff_t stride, bool adds,
                    const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
                    std::ptrdiff_t* tile) {
  const std::ptrdiff_t limit = coding.limit;
  const std::ptrdiff_t wrap = coding.policy.wrap_negative ? limit : 0;
  with_index_type(coding.dtype, [&](auto type) PLUCK_INLINE_LAMBDA {
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const Byte* const index = indices + i * step;
      std::ptrdiff_t position = wrap_index(load_saturated<decltype(type)>(index), wrap);
      const std::ptrdiff_t sum = adds ? tile[i] : 0;
      const bool is_kept =
          is_position(position, limit) || (position = decode_index(coding, index)) != kSkipped;
      tile[i] = is_kept && sum != kSkipped ? sum + position * stride : kSkipped;
    }
  });
}

}  // namespace pluck::detail
