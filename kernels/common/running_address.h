// SPDX-License-Identifier: Apache-2.0
// Strided loops step once past their last element, which may take a pointer out of its array. As an
// integer it may go anywhere.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

template <class T = Byte>
PLUCK_ALWAYS_INLINE T* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);
}

// For a cursor that may end outside its buffer.
PLUCK_ALWAYS_INLINE const Byte* advanced(const Byte* pointer, std::ptrdiff_t bytes) {
  return pointer_to(address_of(pointer) + static_cast<std::uintptr_t>(bytes));
}

// Likewise for an output cursor.
PLUCK_ALWAYS_INLINE void advance(Byte*& cursor, std::ptrdiff_t bytes) {
  cursor = pointer_to(address_of(advanced(cursor, bytes)));
}

template <class T>
PLUCK_ALWAYS_INLINE T load_at(std::uintptr_t address) {
  return load<T>(pointer_to(address));
}

template <class T>
PLUCK_ALWAYS_INLINE void store_at(std::uintptr_t address, T value) {
  store(pointer_to(address), value);
}

}  // namespace pluck::detail
