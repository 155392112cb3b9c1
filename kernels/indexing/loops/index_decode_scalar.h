// Decoding indices one at a time.
#pragma once

#include "kernels/indexing/loops/index_decode.h"

namespace pluck::detail {

template <class T, bool kAdd>
PLUCK_NOINLINE void decode_in_range(const IndexCoding& coding, const Byte* indices,
                                    std::ptrdiff_t step, std::ptrdiff_t count,
                                    std::ptrdiff_t* tile) {
  const std::ptrdiff_t limit = coding.limit;
  const std::ptrdiff_t stride = coding.stride;
  const auto position = [&](std::ptrdiff_t offset) {
    const auto index = static_cast<std::ptrdiff_t>(load<T>(indices + offset));
    return std::is_signed_v<T> ? wrap_index(index, limit) : index;
  };
  // Negative and 64-bit indices come this way, and are seldom narrow.
  if constexpr (!kPreferSize && !kAdd && sizeof(T) >= 4) {
    for (; count > 4; count -= 4, tile += 4) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i, indices += step) tile[i] = position(0) * stride;
    }
  }
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    tile[i] = (kAdd ? tile[i] : 0) + position(i * step) * stride;
  }
}

}  // namespace pluck::detail
