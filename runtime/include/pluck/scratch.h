// Temporary memory, lent by the caller.
#pragma once

#include <cstddef>

namespace pluck {
namespace detail {
struct Access;
}  // namespace detail

/// Hands out pieces of a buffer from front to back. Kernels use what is left of their context's
/// arena, and give it back before they return.
class ScratchArena {
 public:
  /// An arena with no memory.
  constexpr ScratchArena() = default;

  /// An arena over `bytes` bytes of any alignment. A null `buffer` counts as empty.
  constexpr ScratchArena(void* buffer, std::size_t bytes)
      : buffer_(buffer), capacity_(buffer != nullptr ? bytes : 0) {}

  /// The next `bytes` bytes at `alignment`. Returns null, and takes nothing, if they do not fit or
  /// `alignment` is no power of two.
  void* allocate(std::size_t bytes, std::size_t alignment);

  /// The bytes handed out, padding included. Pass the figure to `rewind` later.
  constexpr std::size_t used() const { return used_; }
  /// The bytes not yet handed out.
  constexpr std::size_t available() const { return capacity_ - used_; }
  /// Takes back everything past the first `used` bytes.
  constexpr void rewind(std::size_t used) { used_ = used < used_ ? used : used_; }

 private:
  friend struct detail::Access;

  void* buffer_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

}  // namespace pluck
