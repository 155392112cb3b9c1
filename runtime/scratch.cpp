// SPDX-License-Identifier: Apache-2.0
#include <pluck/scratch.h>

#include "platform/compiler.h"

namespace pluck {

void* ScratchArena::allocate(std::size_t bytes, std::size_t alignment) {
  if (buffer_ == nullptr || alignment == 0 || (alignment & (alignment - 1)) != 0) return nullptr;
  detail::Byte* const next = static_cast<detail::Byte*>(buffer_) + used_;
  const std::size_t padding = (0 - detail::address_of(next)) & (alignment - 1);
  if (padding > available() || bytes > available() - padding) return nullptr;
  used_ += padding + bytes;
  return next + padding;
}

}  // namespace pluck
