// SPDX-License-Identifier: Apache-2.0
// What makes one element a hit. scan_words.isa.h and scan_vectors.isa.h test several at once.
#pragma once

#include "kernels/common/keys/order_keys.h"
#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

template <class T>
struct IsNonzero {
  using Bits = T;
  // All bits but a float's sign.
  T magnitude;

  explicit IsNonzero(Dtype dtype, std::ptrdiff_t /*back*/ = 0)
      : magnitude(static_cast<T>(kAllBits<T> >> (sizeof(T) > 1 && dtype >= Dtype::f16 ? 1 : 0))) {}

  bool operator()(const Byte* at) const { return (load<T>(at) & magnitude) != 0; }
};

template <class Keys>
struct IsChange {
  using Bits = typename Keys::Bits;
  static constexpr bool kIsInteger = std::is_same_v<Keys, IntegerKeys<Bits>>;
  static constexpr bool kIsBool = std::is_same_v<Keys, BoolKeys>;
  Keys keys;
  std::ptrdiff_t back;

  IsChange(Dtype dtype, std::ptrdiff_t bytes) : keys(dtype, Order::greatest_first), back(bytes) {}

  PLUCK_FAST_INLINE bool operator()(const Byte* at) const {
    const auto bits = load<Bits>(at);
    const auto before = load<Bits>(at - back);
    return bits != before && (kIsInteger || keys(bits) != keys(before));
  }
};

}  // namespace pluck::detail
