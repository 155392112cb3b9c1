// SPDX-License-Identifier: Apache-2.0
// newlib's memcpy makes unaligned accesses, so a program that traps them needs another. The linker
// puts this one in its place.
#include <stddef.h>

void* __wrap_memcpy(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) ((volatile char*)to)[i] = ((const char*)from)[i];
  return to;
}
