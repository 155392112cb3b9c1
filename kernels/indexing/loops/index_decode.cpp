#include "kernels/indexing/loops/index_decode.h"

// Each defines `decode_in_range<T, kAdd>`, for indices that need no skipping or clamping.
#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/index_decode_helium.h"
#else
#include "kernels/indexing/loops/index_decode_scalar.h"
#endif

namespace pluck::detail {
namespace {

// An index that is in range lies in the low word of a wider type, and is never a negative of an
// unsigned type that is as wide as a register.
template <class T>
using InRange =
    std::conditional_t<(sizeof(T) >= sizeof(std::ptrdiff_t)),
                       std::conditional_t<kWideRegisters, std::int64_t, std::int32_t>, T>;

// Handles any index. With `void` for its type, it takes any dtype.
template <class T>
PLUCK_NOINLINE void decode_any(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                               std::ptrdiff_t count, std::ptrdiff_t* tile) {
  const IndexCoding how = coding;
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    std::ptrdiff_t index = 0;
    if constexpr (std::is_void_v<T>) {
      index = load_saturated(indices + i * step, how.dtype);
    } else {
      index = load_saturated<T>(indices + i * step);
    }
    const std::ptrdiff_t position = resolve_index(index, how.limit, how.policy);
    const std::ptrdiff_t sum = how.adds ? tile[i] : 0;
    tile[i] = position < 0 || sum == kSkipped ? kSkipped : sum + position * how.stride;
  }
}

}  // namespace

std::ptrdiff_t load_saturated(const Byte* from, Dtype dtype) {
  std::ptrdiff_t index = 0;
  with_index_type(dtype, [&](auto type) { index = load_saturated<decltype(type)>(from); });
  return index;
}

std::ptrdiff_t decode_index(const IndexCoding& coding, const Byte* index) {
  const std::ptrdiff_t position =
      resolve_index(load_saturated(index, coding.dtype), coding.limit, coding.policy);
  return position < 0 ? kSkipped : position;
}

void decode_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                    std::ptrdiff_t count, std::ptrdiff_t* tile) {
  PLUCK_ASSERT(count > 0);
  if (coding.validity != IndexValidity::out_of_range) {
    return with_index_type(coding.dtype, [&](auto type) PLUCK_INLINE_LAMBDA {
      using T = InRange<decltype(type)>;
      if (coding.adds) return decode_in_range<T, true>(coding, indices, step, count, tile);
      decode_in_range<T, false>(coding, indices, step, count, tile);
    });
  }
  // Only the usual dtypes get a loop of their own.
  constexpr DtypeSet kUsual =
      kPreferSize ? 0 : kBuiltIndices & (PLUCK_BUILD_I32 | (kWideRegisters ? PLUCK_BUILD_I64 : 0));
  if (!is_among(coding.dtype, kUsual)) return decode_any<void>(coding, indices, step, count, tile);
  with_index_type<kUsual>(coding.dtype, [&](auto type) PLUCK_INLINE_LAMBDA {
    decode_any<decltype(type)>(coding, indices, step, count, tile);
  });
}

}  // namespace pluck::detail
