// SPDX-License-Identifier: Apache-2.0
// The vector layer of a core that has no vectors. See vector.h.
#pragma once

namespace pluck::detail::baseline {

inline constexpr std::ptrdiff_t kVectorBytes = 0;
inline constexpr bool kHasFloatVectors = false;
inline constexpr bool kHasVectorDivision = false;

}  // namespace pluck::detail::baseline
