// SPDX-License-Identifier: Apache-2.0
// A pointer to elements that lie a fixed number of bytes apart.
#pragma once

#include "kernels/common/running_address.h"
#include "runtime/access.h"

namespace pluck::detail {

// It may point outside its buffer while it is not used.
struct StridedPointer {
  std::uintptr_t address;
  std::ptrdiff_t step;

  // `count` elements further on.
  StridedPointer after(std::ptrdiff_t count) const {
    return {address + static_cast<std::uintptr_t>(count) * static_cast<std::uintptr_t>(step), step};
  }
  // `bytes` bytes further on.
  StridedPointer shifted(std::ptrdiff_t bytes) const {
    return {address + static_cast<std::uintptr_t>(bytes), step};
  }
  Byte* get() const { return pointer_to(address); }

  // Stores an element, and moves on to the next.
  template <class T>
  void put(T value) {
    store_at(address, value);
    address += static_cast<std::uintptr_t>(step);
  }
};

// The elements of a 1-d output, which needs no shape yet if it is room.
inline StridedPointer list_elements(const Tensor& out) {
  return {address_of(out.data()), out.is_room() ? width_of(out) : step_of(out, 0)};
}

}  // namespace pluck::detail
