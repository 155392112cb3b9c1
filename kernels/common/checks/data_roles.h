// SPDX-License-Identifier: Apache-2.0
// The dtypes that several kernels take as their data.
#pragma once

#include "runtime/dtype_sets.h"

namespace pluck::detail {

inline constexpr Role kAnyNumber = make_role(kIntegerDtypes | kSingleDtypes, kBuiltData);
inline constexpr Role kSignedNumber = make_role(kSignedIntegers | kSingleDtypes, kBuiltData);
inline constexpr Role kFloatData = make_role(kSingleDtypes, kBuiltData);
inline constexpr Role kIntegerData = make_role(kIntegerDtypes, kBuiltData);
inline constexpr Role kByteData = make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8, kBuiltData);
inline constexpr Role kI8Data = make_role(PLUCK_BUILD_I8, kBuiltData);

inline constexpr bool kHasFloatData = (kSingleDtypes & kBuiltData) != 0;

}  // namespace pluck::detail
