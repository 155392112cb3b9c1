// Linear interpolation between two vectors.
#pragma once

#include "kernels/spatial/camera/loops/gathers.h"

PLUCK_BEGIN_GATHERS

// The lanes are below 2^15. The weights are those of `second`, in 1/2^15 and negated.
PLUCK_ALWAYS_INLINE Halves blend(Halves first, Halves second, SignedHalves weights) {
  return first +
         vcast<std::uint16_t>(multiply_fraction(vcast<std::int16_t>(first - second), weights));
}

PLUCK_END_GATHERS
