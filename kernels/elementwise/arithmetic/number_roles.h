// The dtypes that the arithmetic kernels take.
#pragma once

#include "runtime/dtype_sets.h"

namespace pluck::detail {

inline constexpr Role kAnyNumber = make_role(kIntegerDtypes | kSingleDtypes, kBuiltData);
inline constexpr Role kSignedNumber = make_role(kSignedIntegers | kSingleDtypes, kBuiltData);
inline constexpr Role kRealNumber = make_role(kSingleDtypes, kBuiltData);
inline constexpr Role kWholeNumber = make_role(kIntegerDtypes, kBuiltData);

}  // namespace pluck::detail
