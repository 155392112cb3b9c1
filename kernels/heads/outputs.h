// Checking and writing the small outputs of the heads, an element at a time.
#pragma once

#include <initializer_list>

#include "runtime/call.h"

namespace pluck::detail {

// Writes element `i` of a 1-d output, or the one of a 0-d output.
void write_index(const Tensor& out, std::ptrdiff_t i, std::ptrdiff_t value);
inline void write_real(const Tensor& out, std::ptrdiff_t i, float value) {
  store(bytes_of(out) + i * step_of(out, 0), value);
}

// Coordinate number `which` of row `i`; and all the coordinates of a row of integers.
inline Byte* place_of(const Tensor& places, std::ptrdiff_t i, int which) {
  return bytes_of(places) + i * step_of(places, 0) + which * step_of(places, 1);
}
void write_place(const Tensor& places, std::ptrdiff_t i,
                 std::initializer_list<std::ptrdiff_t> coordinates);

// Checks a 0-d output of an integer up to `largest`; then shapes and writes it.
bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                  InputSet may_alias = 0);
void write_scalar(Tensor& out, std::ptrdiff_t value);

// Out of line, since `Shape`'s constructor is long.
Shape table_of(std::ptrdiff_t rows, std::ptrdiff_t columns);
// Makes `shape` that of a list of `count`, or a 0-d one.
void make_list(Shape& shape, std::ptrdiff_t count);
void make_scalar(Shape& shape);

}  // namespace pluck::detail
