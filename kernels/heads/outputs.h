// SPDX-License-Identifier: Apache-2.0
// The small tensors of the decoders, an element at a time.
#pragma once

#include <type_traits>

#include "kernels/common/element_bits.h"
#include "runtime/room.h"

namespace pluck::detail {

inline void write_index(const Tensor& list, std::ptrdiff_t i, std::ptrdiff_t value) {
  store_index(bytes_of(list) + i * step_of(list, 0), width_of(list), value);
}

// For a list whose entries are not negative.
PLUCK_ALWAYS_INLINE std::ptrdiff_t read_index(const TensorView& list, std::ptrdiff_t i) {
  return load_index(bytes_of(list) + i * step_of(list, 0), width_of(list));
}

inline void write_float(const Tensor& list, std::ptrdiff_t i, float value) {
  store(bytes_of(list) + i * step_of(list, 0), value);
}

template <class... Values>
PLUCK_FAST_INLINE void write_row(const Tensor& table, std::ptrdiff_t row, Values... values) {
  Byte* const first = bytes_of(table) + row * step_of(table, 0);
  const std::ptrdiff_t step = step_of(table, 1);
  const auto write = [&](auto element) PLUCK_INLINE_LAMBDA {
    int column = 0;
    (store(first + column++ * step, static_cast<decltype(element)>(values)), ...);
  };
  if constexpr ((std::is_same_v<Values, float> && ...)) {
    write(0.0F);
  } else {
    with_width<kBuiltIndices>(width_of(table), write);
  }
}

// The shape [rows, columns], for at least one column.
PLUCK_FAST_INLINE Shape table_of(std::ptrdiff_t rows, std::ptrdiff_t columns) {
  Shape shape = Access::uncleared_shape();
  Access::rank(shape) = 2;
  Access::sizes(shape)[0] = rows;
  Access::sizes(shape)[1] = columns;
  if (!multiply_sizes(rows, columns, Access::count(shape))) {
    Access::fail(shape, Error::invalid_tensor, Cause::too_many_elements, columns, 0, 1);
  }
  return shape;
}

// Checks a 0-d output of an integer up to `largest`.
inline bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                         InputSet may_alias = 0) {
  return call.index_output_dtype(out, largest, name) &&
         call.place(out, Access::uncleared_shape(), name, may_alias);
}

// Shapes and writes it.
inline void write_scalar(Tensor& out, std::ptrdiff_t value) {
  set_shape(out, Access::uncleared_shape());
  store_index(bytes_of(out), width_of(out), value);
}

}  // namespace pluck::detail
