// Writing the small outputs of the heads, an element at a time.
#pragma once

#include <initializer_list>

#include "kernels/common/element_bits.h"
#include "runtime/room.h"

namespace pluck::detail {

inline void write_index(const Tensor& list, std::ptrdiff_t i, std::ptrdiff_t value) {
  store_index(bytes_of(list) + i * step_of(list, 0), width_of(list), value);
}

inline void write_float(const Tensor& list, std::ptrdiff_t i, float value) {
  store(bytes_of(list) + i * step_of(list, 0), value);
}

inline Byte* element_of(const Tensor& table, std::ptrdiff_t row, int column) {
  return bytes_of(table) + row * step_of(table, 0) + column * step_of(table, 1);
}

inline void write_row(const Tensor& table, std::ptrdiff_t row,
                      std::initializer_list<std::ptrdiff_t> values) {
  int column = 0;
  for (const std::ptrdiff_t value : values) {
    store_index(element_of(table, row, column++), width_of(table), value);
  }
}

// Checks a 0-d output of an integer up to `largest`.
inline bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                         InputSet may_alias = 0) {
  return call.index_output_dtype(out, largest, name) && call.place(out, Shape(), name, may_alias);
}

// Shapes and writes it.
inline void write_scalar(Tensor& out, std::ptrdiff_t value) {
  set_shape(out, Shape());
  store_index(bytes_of(out), width_of(out), value);
}

}  // namespace pluck::detail
