// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/loops/map_levels.h"

#include "kernels/spatial/camera/loops/resample_task.h"

#if PLUCK_GATHERS_PIXELS
#include "kernels/spatial/camera/loops/gathers.h"

namespace pluck::detail {
namespace {

template <class T>
void look_up_each(const Byte* levels, int count, const Byte* table, Byte* to, std::ptrdiff_t step) {
  const auto write = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
    store(to, load<T>(table + levels[i] * sizeof(T)));
    to += step;
    keep_in_register(to);
  };
  for (; count >= 4; count -= 4, levels += 4) write(0), write(1), write(2), write(3);
  for (; count != 0; --count, ++levels) write(0);
}

}  // namespace

void look_up_levels(const Byte* levels, int count, const Byte* table, std::ptrdiff_t width,
                    Byte* to, std::ptrdiff_t step) {
  if (is_built(Dtype::f32) && width == 4) {
    look_up_each<std::uint32_t>(levels, count, table, to, step);
  } else {
    look_up_each<Byte>(levels, count, table, to, step);
  }
}

}  // namespace pluck::detail

PLUCK_BEGIN_GATHERS
namespace {

using Words = Vec<std::int32_t>;
constexpr std::ptrdiff_t kWords = kLanes<std::int32_t>;
static_assert(kWords + 2 <= RepeatedMap::kLength);

// `Levels` is `Words`. As a parameter, it keeps the floats from a core that has no such vectors.
template <class T, class Levels>
PLUCK_ALWAYS_INLINE void map_vector(Levels levels, Words factors, Words terms, int shift,
                                    Byte* to) {
  if constexpr (std::is_same_v<T, float>) {
    vstore(to, (vfloat(levels) + vcast<T>(terms)) * vcast<T>(factors));
  } else {
    const Words value = (levels * factors + terms) >> shift;
    vstore_saturated<T>(to, std::is_signed_v<T> ? value - 128 : value);
  }
}

// A turn takes a vector of pixels. The last moves back to fit.
template <class T, int kChannels>
void map_dense(const RepeatedMap& map, int channel, const Byte* levels, int pixels, Byte* to) {
  Channels<std::int32_t, std::size_t{kChannels}> factors, terms;
  PLUCK_UNROLL(3)
  for (int i = 0; i < kChannels; ++i) {
    const std::ptrdiff_t first = i * kWords % 3;
    factors.of[i] =
        kChannels == 1 ? splat(map.factors[channel]) : vload<std::int32_t>(map.factors + first);
    terms.of[i] =
        kChannels == 1 ? splat(map.terms[channel]) : vload<std::int32_t>(map.terms + first);
  }
  const int shift = map.shift;
  const std::ptrdiff_t last = (pixels - kWords) * kChannels;
  for (std::ptrdiff_t at = 0;; at = lesser(at + kChannels * kWords, last)) {
    PLUCK_UNROLL(3)
    for (int i = 0; i < kChannels; ++i) {
      const std::ptrdiff_t first = at + i * kWords;
      map_vector<T>(vload_widened<std::int32_t, Byte>(levels + first), factors.of[i], terms.of[i],
                    shift, to + first * std::ptrdiff_t{sizeof(T)});
    }
    if (at == last) return;
  }
}

template <class T>
DenseLevelLoop dense_loop_of(bool is_planar) {
  if constexpr (is_built(dtype_of<T>()) && (kHasFloatVectors || sizeof(T) == 1)) {
    return is_planar ? map_dense<T, 1> : map_dense<T, 3>;
  }
  return nullptr;
}

}  // namespace
PLUCK_END_GATHERS

namespace pluck::detail {

DenseLevelLoop dense_level_loop(Dtype dtype, bool is_planar) {
  using PLUCK_GATHER_ISA::dense_loop_of;
  if (dtype == Dtype::f32) return dense_loop_of<float>(is_planar);
  return dtype == Dtype::i8 ? dense_loop_of<std::int8_t>(is_planar)
                            : dense_loop_of<Byte>(is_planar);
}

}  // namespace pluck::detail
#endif
