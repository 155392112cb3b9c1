// SPDX-License-Identifier: Apache-2.0
// Four neighbouring elements at once, for cores that load and store several registers with one
// instruction.
#pragma once

#include <type_traits>

#include "platform/compiler.h"

namespace pluck::detail {

template <class T>
struct Four {
  T of[4];
};

}  // namespace pluck::detail

// Each of these takes an aligned address, and moves it past the elements:
//
//   load_four<T, kSet>(address)    only where kHasFours<T, kSet>
//   store_four(address, four)      only where kHasFours<T>
//
// The instructions need fixed registers, so loads that are live together name different sets.
#if defined(__thumb2__) && !PLUCK_SUPERSCALAR
#include "platform/vector/fours_thumb2.h"
#else
namespace pluck::detail {

template <class T, std::size_t kSet = 0>
inline constexpr bool kHasFours = false;

template <class T, std::size_t kSet>
Four<T> load_four(std::uintptr_t& address) = delete;
template <class T>
void store_four(std::uintptr_t& address, Four<T> four) = delete;

}  // namespace pluck::detail
#endif

namespace pluck::detail {

// The four elements at an address, which moves past them. They are loaded together if `kTogether`
// and the core can; otherwise each when it is asked for, which takes no registers meanwhile.
template <class T, std::size_t kSet, bool kTogether>
class FourReader {
 public:
  PLUCK_ALWAYS_INLINE explicit FourReader(std::uintptr_t& address) : first_(address) {
    if constexpr (kLoads) {
      loaded_ = load_four<T, kSet>(address);
    } else {
      address += 4 * sizeof(T);
    }
  }

  PLUCK_ALWAYS_INLINE T operator[](std::size_t i) const {
    return kLoads ? loaded_.of[i] : load<T>(reinterpret_cast<const T*>(first_) + i);
  }

 private:
  static constexpr bool kLoads = kTogether && kHasFours<T, kSet>;

  std::uintptr_t first_;
  Four<T> loaded_{};
};

// Stores `element(0)` to `element(3)` likewise.
template <class T, bool kTogether, class Element>
PLUCK_ALWAYS_INLINE void write_four(std::uintptr_t& address, Element element) {
  if constexpr (kTogether && kHasFours<T>) {
    store_four(address, Four<T>{{element(0), element(1), element(2), element(3)}});
  } else {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) store<T>(reinterpret_cast<T*>(address) + i, element(i));
    address += 4 * sizeof(T);
  }
}

}  // namespace pluck::detail
