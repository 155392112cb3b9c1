// SPDX-License-Identifier: Apache-2.0
#include <pluck/coordinates.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

ptrdiff_t pluck_shape_count(pluck_shape shape) { return from_c(shape).count(); }

pluck_error pluck_index_to_coordinate(pluck_shape shape, int64_t index, int64_t* coordinate) {
  if (coordinate == nullptr) return PLUCK_ERROR_INVALID_ARGUMENT;
  Coordinate found;
  const Error error = index_to_coordinate(from_c(shape), index, found);
  for (const std::int64_t position : found) *coordinate++ = position;
  return static_cast<pluck_error>(error);
}

pluck_error pluck_coordinate_to_index(pluck_shape shape, pluck_list coordinate, ptrdiff_t* index) {
  if (index == nullptr) return PLUCK_ERROR_INVALID_ARGUMENT;
  return static_cast<pluck_error>(coordinate_to_index(from_c(shape), from_c(coordinate), *index));
}

pluck_error pluck_coordinate_to_offset(pluck_shape shape, pluck_list strides, pluck_list coordinate,
                                       ptrdiff_t* offset) {
  if (offset == nullptr) return PLUCK_ERROR_INVALID_ARGUMENT;
  return static_cast<pluck_error>(
      coordinate_to_offset(from_c(shape), from_c(strides), from_c(coordinate), *offset));
}

bool pluck_next_coordinate(pluck_shape shape, int64_t* coordinate) {
  ptrdiff_t index = 0;
  const pluck_list current{coordinate, static_cast<size_t>(shape.rank)};
  if (pluck_coordinate_to_index(shape, current, &index) != PLUCK_OK ||
      index == pluck_shape_count(shape) - 1) {
    return false;
  }
  for (int axis = shape.rank - 1; ++coordinate[axis] == shape.sizes[axis]; --axis) {
    coordinate[axis] = 0;
  }
  return true;
}
