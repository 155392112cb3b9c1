// SPDX-License-Identifier: Apache-2.0
// A run of elements, seen as their order keys.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/keys/order_keys.h"

namespace pluck::detail {

// `count` elements of a built dtype that lie `step` bytes apart.
struct KeyRun {
  const Byte* first;
  std::ptrdiff_t step;
  std::ptrdiff_t count;
  Dtype dtype;
  // Not `nan_then_least`.
  Order order;

  const Byte* at(std::ptrdiff_t i) const { return first + i * step; }
  AnyKey key(std::ptrdiff_t i) const {
    if constexpr (!kHasOneDtype) return key_at(at(i), dtype, order);
    AnyKey key = 0;
    with_keys(static_cast<Dtype>(__builtin_ctz(kBuiltData)), order, [&](auto keys) {
      key = static_cast<AnyKey>(keys(load<typename decltype(keys)::Bits>(at(i))));
    });
    return key;
  }
};

// The keys from `least` to `most`, both included. It is empty if they cross.
struct KeyRange {
  AnyKey least = 0;
  AnyKey most = kAllBits<AnyKey>;

  bool holds(AnyKey key) const { return least <= key && key <= most; }
  // Keeps only the keys over `key`, which is in the range.
  void raise_above(AnyKey key) { *this = key < most ? KeyRange{key + 1, most} : KeyRange{1, 0}; }
};

inline constexpr KeyRange kAllKeys;

// Writes the keys of the `count` > 0 elements from number `from` on. Of a 64-bit key it writes the
// upper half if `upper`, else the lower.
void make_keys(Isa isa, const KeyRun& run, std::ptrdiff_t from, std::ptrdiff_t count,
               std::uint32_t* keys, bool upper = false);

}  // namespace pluck::detail
