#include "kernels/indexing/loops/index_decode.h"

#include "kernels/indexing/loops/index_values.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Handles any index.
template <bool kAdd, class Load>
PLUCK_ALWAYS_INLINE void decode_any(const IndexCoding& coding, const Byte* indices,
                                    std::ptrdiff_t step, std::ptrdiff_t count, std::ptrdiff_t* tile,
                                    Load load_one) {
  const std::ptrdiff_t limit = coding.limit;
  const std::ptrdiff_t stride = coding.stride;
  const std::ptrdiff_t wrap = coding.policy.wrap_negative ? limit : 0;
  const bool clamps = coding.policy.out_of_range == OutOfRange::clamp;
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    std::ptrdiff_t position = wrap_index(load_one(indices + i * step), wrap);
    const std::ptrdiff_t sum = kAdd ? tile[i] : 0;
    if (PLUCK_UNLIKELY(!is_position(position, limit) || sum == kSkipped)) {
      if (!clamps) {
        tile[i] = kSkipped;
        continue;
      }
      position = position < 0 ? 0 : limit - 1;
    }
    tile[i] = sum + position * stride;
  }
}

#if defined(PLUCK_USES_HELIUM)

template <class T>
PLUCK_ALWAYS_INLINE int32x4_t gather_widened(const Byte* from, uint32x4_t offsets,
                                             mve_pred16_t lanes) {
  const T* const base = reinterpret_cast<const T*>(from);
  if constexpr (std::is_same_v<T, std::int8_t>) {
    return vldrbq_gather_offset_z_s32(base, offsets, lanes);
  } else if constexpr (std::is_same_v<T, std::uint8_t>) {
    return vreinterpretq_s32_u32(vldrbq_gather_offset_z_u32(base, offsets, lanes));
  } else if constexpr (std::is_same_v<T, std::int16_t>) {
    return vldrhq_gather_offset_z_s32(base, offsets, lanes);
  } else if constexpr (std::is_same_v<T, std::uint16_t>) {
    return vreinterpretq_s32_u32(vldrhq_gather_offset_z_u32(base, offsets, lanes));
  } else {
    return vldrwq_gather_offset_z_s32(base, offsets, lanes);
  }
}

template <class T, bool kAdd>
PLUCK_NOINLINE void decode_in_range(const IndexCoding& coding, const Byte* indices,
                                    std::ptrdiff_t step, std::ptrdiff_t count,
                                    std::ptrdiff_t* tile) {
  using namespace baseline;
  using Lane = std::int32_t;
  const auto offsets = native(iota<std::uint32_t>() * splat(static_cast<std::uint32_t>(step)));
  const Vec<Lane> limit = splat<Lane>(coding.limit);
  const Lane stride = coding.stride;
  const auto decode = [&](Mask<Lane> lanes, auto store_lanes) PLUCK_INLINE_LAMBDA {
    Vec<Lane> index = from_native<Lane>(gather_widened<T>(indices, offsets, lanes.raw));
    if constexpr (std::is_signed_v<T>) index = index + (limit & (index >> 31));
    if constexpr (kAdd) {
      index = from_native<Lane>(vmlaq(native(vload(tile, lanes)), native(index), stride));
    }
    store_lanes(index);
  };
  gather_barrier();
  for (; count > 0; count -= 4, tile += 4, indices += 4 * step) {
    const Mask<Lane> lanes = first_lanes<Lane>(count);
    decode(lanes, [&](Vec<Lane> v) PLUCK_INLINE_LAMBDA { vstore(tile, v, lanes); });
  }
  gather_barrier();
}

#else

// Sets the tile to positions, or adds them times the stride.
template <class T, bool kAdd>
PLUCK_NOINLINE void decode_in_range(const IndexCoding& coding, const Byte* indices,
                                    std::ptrdiff_t step, std::ptrdiff_t count,
                                    std::ptrdiff_t* tile) {
  const std::ptrdiff_t limit = coding.limit;
  const std::ptrdiff_t stride = coding.stride;
  const auto decode = [&](std::ptrdiff_t i, const Byte* from) PLUCK_INLINE_LAMBDA {
    auto position = static_cast<std::ptrdiff_t>(load<T>(from));
    if constexpr (std::is_signed_v<T>) position = wrap_index(position, limit);
    tile[i] = kAdd ? tile[i] + position * stride : position;
  };
  if (!kAdd && step == sizeof(T)) {
    for (; count >= 4; count -= 4, tile += 4, indices += 4 * sizeof(T)) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) decode(i, indices + i * std::ptrdiff_t{sizeof(T)});
    }
  }
  PLUCK_NO_UNROLL
  for (std::ptrdiff_t i = 0; i < count; ++i) decode(i, indices + i * step);
}

#endif

// An index that is in range lies in the low word of a wider type, and is never a negative of an
// unsigned type that is as wide as a register.
template <class T>
using InRange =
    std::conditional_t<(sizeof(T) >= sizeof(std::ptrdiff_t)),
                       std::conditional_t<kWideRegisters, std::int64_t, std::int32_t>, T>;

template <bool kAdd>
PLUCK_NOINLINE void decode_slowly(const IndexCoding& coding, const Byte* indices,
                                  std::ptrdiff_t step, std::ptrdiff_t count, std::ptrdiff_t* tile) {
  // Only the usual index types get a loop of their own.
  constexpr DtypeSet kUsual = PLUCK_BUILD_I32 | (kWideRegisters ? PLUCK_BUILD_I64 : 0);
  constexpr DtypeSet kDirect = kPreferSize ? 0 : kBuiltIndices & kUsual;
  if ((bit_of(coding.dtype) & kDirect) != 0) {
    with_index_type<kDirect>(coding.dtype, [&](auto type) PLUCK_INLINE_LAMBDA {
      decode_any<kAdd>(coding, indices, step, count, tile,
                       [](const Byte* from)
                           PLUCK_INLINE_LAMBDA { return load_saturated<decltype(type)>(from); });
    });
  } else {
    decode_any<kAdd>(coding, indices, step, count, tile, [dtype = coding.dtype](const Byte* from) {
      return load_saturated(from, dtype);
    });
  }
}

template <bool kAdd>
PLUCK_ALWAYS_INLINE void decode(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                                std::ptrdiff_t count, std::ptrdiff_t* tile) {
  if (kPreferSize || coding.has_strays || (!kAdd && coding.stride != 1)) {
    return decode_slowly<kAdd>(coding, indices, step, count, tile);
  }
  if constexpr (!kPreferSize) {
    with_index_type(coding.dtype, [&](auto type) PLUCK_INLINE_LAMBDA {
      decode_in_range<InRange<decltype(type)>, kAdd>(coding, indices, step, count, tile);
    });
  }
}

}  // namespace

std::ptrdiff_t load_saturated(const Byte* from, Dtype dtype) {
  std::ptrdiff_t index = 0;
  with_index_type(
      dtype, [&](auto type) PLUCK_INLINE_LAMBDA { index = load_saturated<decltype(type)>(from); });
  return index;
}

void decode_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                    std::ptrdiff_t count, std::ptrdiff_t* tile) {
  decode<false>(coding, indices, step, count, tile);
}

void add_decoded_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                         std::ptrdiff_t count, std::ptrdiff_t* tile) {
  decode<true>(coding, indices, step, count, tile);
}

}  // namespace pluck::detail
