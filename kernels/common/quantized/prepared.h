// SPDX-License-Identifier: Apache-2.0
// What `name_prepare` leaves for `name_run`: a public struct with an array of `words`. The first is
// a tag, and the others hold a private struct of 32-bit integers, or of arrays of bytes.
// `./dev generate` writes the C twins of the struct and of both functions.
//
// Those words may come from anywhere, so a kernel must stay within its tensors whatever they hold.
#pragma once

#include <type_traits>

#include "runtime/call.h"

namespace pluck::detail {

// Programs keep tags in flash, so these numbers stay. New contents take a new one.
enum class PreparedKind : std::uint8_t {
  add = 1,
  sub = 2,
  mul = 3,
  squared_difference = 4,
  prelu = 5,
  requantize = 6,
  softmax = 7,
};

// `dtype` is that of the first input.
constexpr std::uint32_t prepared_tag(PreparedKind kind, Dtype dtype) {
  return 0x706C0000U | static_cast<std::uint32_t>(kind) << 8 | static_cast<std::uint32_t>(dtype);
}

// `Call::input` for `name_prepare`, which has a dtype but no tensor. The dtype need not be built.
inline bool check_dtype(Call& call, Dtype dtype, Role role, Name name) {
  const bool suits =
      static_cast<int>(dtype) < kDtypeCount && is_among(dtype, suitable_dtypes(role));
  return suits ? call.context().ok()
               : call.fail(Error::invalid_dtype, name, static_cast<std::ptrdiff_t>(dtype));
}

// Fails with `invalid_argument` unless the struct was prepared for this kernel and dtype.
template <class Prepared>
PLUCK_ALWAYS_INLINE bool check_prepared(Call& call, const Prepared& prepared, PreparedKind kind,
                                        Dtype dtype) {
  return PLUCK_LIKELY(prepared.words[0] == prepared_tag(kind, dtype)) ||
         call.fail(Error::invalid_argument, "prepared");
}

// Sets every word, so that the same call always gives the same bytes.
template <class Prepared, class Contents>
void store_prepared(Prepared& prepared, PreparedKind kind, Dtype dtype, const Contents& contents) {
  static_assert(std::has_unique_object_representations_v<Contents>);
  static_assert(sizeof contents <= sizeof prepared.words - sizeof prepared.words[0]);
  prepared = {};
  prepared.words[0] = prepared_tag(kind, dtype);
  __builtin_memcpy(&prepared.words[1], &contents, sizeof contents);
}

// A copy of what `store_prepared` was given.
template <class Contents, class Prepared>
PLUCK_ALWAYS_INLINE Contents contents_of(const Prepared& prepared) {
  Contents contents;
  __builtin_memcpy(&contents, &prepared.words[1], sizeof contents);
  return contents;
}

}  // namespace pluck::detail
