// SPDX-License-Identifier: Apache-2.0
// The terms that no C++ type stands for, and the value of any term.
#pragma once

#include "kernels/common/half_arithmetic.h"
#include "platform/vector/lane_types.h"

namespace pluck::detail {

// Any byte but 0 counts as 1.
enum class BoolTerm : uint8_t {};
enum class F16Term : uint16_t {};
enum class Bf16Term : uint16_t {};

template <class Term>
inline constexpr Dtype kHalfDtypeOf = std::is_same_v<Term, F16Term> ? Dtype::f16 : Dtype::bf16;

template <class Term>
PLUCK_ALWAYS_INLINE auto value_at(const Byte* term) {
  if constexpr (std::is_same_v<Term, BoolTerm>) {
    return *term != 0;
  } else if constexpr (std::is_enum_v<Term>) {
    return HalfCodec<kHalfDtypeOf<Term>>::widen(load<uint16_t>(term));
  } else {
    return load<Term>(term);
  }
}

}  // namespace pluck::detail
