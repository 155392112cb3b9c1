// SPDX-License-Identifier: Apache-2.0
/// @file
/// An allocator for the temporary memory that you provide to kernels.
#pragma once

#include <cstddef>

namespace pluck {
namespace detail {
struct Access;
}  // namespace detail

/// A bump allocator over a buffer. Kernels use the free part of their context's arena, and release
/// it before they return.
class ScratchArena {
 public:
  /// Creates an arena with no memory.
  constexpr ScratchArena() = default;

  /// Creates an arena over `bytes` bytes of any alignment. A null `buffer` gives an empty arena.
  constexpr ScratchArena(void* buffer, std::size_t bytes)
      : buffer_(buffer), capacity_(buffer != nullptr ? bytes : 0) {}

  /// Allocates `bytes` bytes at the given alignment. Returns null, and allocates nothing, if they
  /// do not fit or `alignment` is not a power of two.
  void* allocate(std::size_t bytes, std::size_t alignment);

  /// Returns the number of bytes allocated, including padding. You can pass it to `rewind` later.
  constexpr std::size_t used() const { return used_; }
  /// Returns the number of free bytes.
  constexpr std::size_t available() const { return capacity_ - used_; }
  /// Frees everything that was allocated after the first `used` bytes.
  constexpr void rewind(std::size_t used) { used_ = used < used_ ? used : used_; }

 private:
  friend struct detail::Access;

  void* buffer_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

}  // namespace pluck
