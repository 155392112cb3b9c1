// Calls a kernel's three functions.
#pragma once

#include <pluck/pluck.h>

#include <array>
#include <initializer_list>

#include "check.h"

void use_runtime();
void use_kernels();
void use_heads();
void use_threads();

template <class T>
struct Room {
  T memory[16] = {};
  pluck::Tensor tensor = pluck::Tensor::room(memory);

  bool holds(std::initializer_list<T> expected) const {
    bool same = tensor.count() == static_cast<std::ptrdiff_t>(expected.size());
    const T* next = memory;
    for (const T value : expected) same = same && *next++ == value;
    return same;
  }
};

inline pluck::Shape first_shape(const pluck::Shape& shape) { return shape; }
template <std::size_t kCount>
pluck::Shape first_shape(const std::array<pluck::Shape, kCount>& shapes) {
  return shapes[0];
}

// `bound` is the element count that the shape query gives for the first output.
#define USE(name, arguments, outputs, bound)                                                 \
  {                                                                                          \
    static unsigned char lent[8192];                                                         \
    const pluck::ScratchSize need = pluck::name##_scratch(UNWRAP arguments);                 \
    CHECK(need.error == pluck::Error::ok && need.least <= need.best);                        \
    CHECK(first_shape(pluck::name##_shape(UNWRAP arguments)).count() == (bound));            \
    pluck::KernelContext context(lent, need.least);                                          \
    CHECK(pluck::name##_out(context, UNWRAP arguments, UNWRAP outputs) == pluck::Error::ok); \
  }
