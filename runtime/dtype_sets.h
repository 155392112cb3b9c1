// SPDX-License-Identifier: Apache-2.0
// Sets of dtypes: which suit a role, and which this build has.
#pragma once

#include <pluck/config.h>
#include <pluck/dtype.h>

#include <cstdint>

namespace pluck::detail {

using DtypeSet = std::uint32_t;

constexpr DtypeSet bit_of(Dtype dtype) { return DtypeSet{1} << static_cast<unsigned>(dtype); }

inline constexpr DtypeSet kAllDtypes = PLUCK_BUILD_ALL;
inline constexpr DtypeSet kIntegerDtypes = PLUCK_BUILD_INTEGERS;
inline constexpr DtypeSet kFloatDtypes = kAllDtypes & ~kIntegerDtypes & ~bit_of(Dtype::boolean);
inline constexpr DtypeSet kSignedIntegers =
    PLUCK_BUILD_I8 | PLUCK_BUILD_I16 | PLUCK_BUILD_I32 | PLUCK_BUILD_I64;
inline constexpr DtypeSet kShortIntegers =
    PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16 | PLUCK_BUILD_U16;
inline constexpr DtypeSet kHalfDtypes = PLUCK_BUILD_F16 | PLUCK_BUILD_BF16;
// The floats that single precision holds.
inline constexpr DtypeSet kSingleDtypes = kHalfDtypes | PLUCK_BUILD_F32;
inline constexpr DtypeSet kMaskDtypes = PLUCK_BUILD_BOOL | PLUCK_BUILD_I8 | PLUCK_BUILD_U8;
inline constexpr DtypeSet kBuiltData = (PLUCK_DATA_DTYPES)&kAllDtypes;
inline constexpr DtypeSet kBuiltIndices = (PLUCK_INDEX_DTYPES)&kIntegerDtypes;

constexpr bool is_among(Dtype dtype, DtypeSet set) { return (bit_of(dtype) & set) != 0; }
constexpr bool is_built(Dtype dtype) { return is_among(dtype, kBuiltData); }

// Never true for a dtype that is not built, so that the loop behind it takes no flash.
template <DtypeSet kSet>
constexpr bool is_built_among(Dtype dtype) {
  return (kSet & kBuiltData) != 0 && is_among(dtype, kSet);
}

constexpr DtypeSet dtypes_of_width(std::size_t width) {
  DtypeSet set = 0;
  for (int number = 0; number < kDtypeCount; ++number) {
    if (dtype_size(static_cast<Dtype>(number)) == width) set |= bit_of(static_cast<Dtype>(number));
  }
  return set;
}

template <std::size_t kWidth>
inline constexpr DtypeSet kIntegersOfWidth = dtypes_of_width(kWidth) & kIntegerDtypes;
template <std::size_t kWidth>
inline constexpr DtypeSet kFloatsOfWidth = dtypes_of_width(kWidth) & kFloatDtypes;

// For `if constexpr`: a loop that no built dtype reaches must not take flash.
template <std::size_t kWidth, DtypeSet kSet = kBuiltData>
inline constexpr bool kHasWidth = (dtypes_of_width(kWidth) & kSet) != 0;

// The OR of the widths of a set's dtypes.
template <DtypeSet kSet>
inline constexpr std::ptrdiff_t kWidthsOf = (kHasWidth<1, kSet> ? 1 : 0) |
                                            (kHasWidth<2, kSet> ? 2 : 0) |
                                            (kHasWidth<4, kSet> ? 4 : 0) |
                                            (kHasWidth<8, kSet> ? 8 : 0);

// What a tensor argument may be: the dtypes that suit it in the upper half, and those of them that
// are built in the lower half, so that it passes in one register.
enum class Role : std::uint32_t {};

constexpr Role make_role(DtypeSet suitable, DtypeSet built) {
  return static_cast<Role>(suitable << 16 | (suitable & built));
}
constexpr DtypeSet suitable_dtypes(Role role) { return static_cast<DtypeSet>(role) >> 16; }

inline constexpr Role kData = make_role(kAllDtypes, kBuiltData);
inline constexpr Role kIndices = make_role(kIntegerDtypes, kBuiltIndices);
inline constexpr Role kMask = make_role(kMaskDtypes, kMaskDtypes);

// Exactly `dtype`, which another argument of the call has shown to be built.
constexpr Role exactly(Dtype dtype) { return make_role(bit_of(dtype), bit_of(dtype)); }

}  // namespace pluck::detail
