// SPDX-License-Identifier: Apache-2.0
// Reads or writes up to a vector of floats that lie a step apart. Put a `gather_barrier` around a
// loop of them.
#pragma once

#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2) != 0
#define PLUCK_HAS_SPACED_FLOATS 1

namespace pluck::detail::baseline {

class SpacedFloats {
 public:
  explicit SpacedFloats(std::ptrdiff_t step)
      : offsets_(iota<uint32_t>() * static_cast<uint32_t>(step)) {}

  // These touch only the lanes of `mask`. The others load as zero.
  Vec<float> read(const Byte* first, Mask<float> mask) const {
    const auto* const from = reinterpret_cast<const float*>(first);
    return from_native<float>(vldrwq_gather_offset_z_f32(from, native(offsets_), mask.raw));
  }
  void write(Byte* first, Vec<float> v, Mask<float> mask) const {
    vstrwq_scatter_offset_p_f32(reinterpret_cast<float*>(first), native(offsets_), native(v),
                                mask.raw);
  }

 private:
  Vec<uint32_t> offsets_;
};

}  // namespace pluck::detail::baseline
#endif
