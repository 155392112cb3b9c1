// SPDX-License-Identifier: Apache-2.0
// Sizing a kernel's scratch, and cutting it into arrays.
#pragma once

#include <pluck/scratch.h>

#include "platform/compiler.h"

namespace pluck::detail {

inline constexpr std::size_t kScratchAlignment = 8;

// Adds up the arrays that a kernel will `take`. Use types of a fixed width, so that the figure is
// the same on every target.
class ScratchLayout {
 public:
  constexpr ScratchLayout& add(std::ptrdiff_t count, std::size_t width) {
    std::size_t array = 0;
    if (__builtin_mul_overflow(static_cast<std::size_t>(count), width, &array) ||
        array >= kTooMuch - bytes_) {
      bytes_ = kTooMuch;
    } else {
      bytes_ += (array + kScratchAlignment - 1) & ~(kScratchAlignment - 1);
    }
    return *this;
  }

  // With the slack for a buffer of any alignment. SIZE_MAX stands for more than memory has.
  constexpr std::size_t bytes() const { return bytes_ == 0 ? 0 : bytes_ + kScratchAlignment - 1; }

 private:
  static constexpr std::size_t kTooMuch = SIZE_MAX - (kScratchAlignment - 1);
  std::size_t bytes_ = 0;
};

// The next array from an arena that `Call::scratch` granted.
template <class T>
T* take(ScratchArena& granted, std::ptrdiff_t count) {
  return static_cast<T*>(
      granted.allocate(static_cast<std::size_t>(count) * sizeof(T), kScratchAlignment));
}

}  // namespace pluck::detail
