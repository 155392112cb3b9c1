// SPDX-License-Identifier: Apache-2.0
/// @file
/// Tensor shapes, lists of integers and coordinates, for C.
#pragma once

#include <pluck/c/error.h>
#include <pluck/c/options.h>
#include <pluck/config.h>

#ifdef __cplusplus
extern "C" {
#endif

// These symbols include PLUCK_MAX_RANK, so a program built with a different value fails to link.
#define pluck_shape_count PLUCK_RANKED(pluck_shape_count_max_rank)
#define pluck_index_to_coordinate PLUCK_RANKED(pluck_index_to_coordinate_max_rank)
#define pluck_coordinate_to_index PLUCK_RANKED(pluck_coordinate_to_index_max_rank)
#define pluck_coordinate_to_offset PLUCK_RANKED(pluck_coordinate_to_offset_max_rank)
#define pluck_next_coordinate PLUCK_RANKED(pluck_next_coordinate_max_rank)

/// The sizes of a tensor's axes, or an error.
///
/// A function that is given a shape with an error reports that error. It reports
/// PLUCK_ERROR_INVALID_TENSOR if the rank is outside [0, PLUCK_MAX_RANK], if a size is negative, or
/// if the product of the nonzero sizes exceeds PTRDIFF_MAX.
typedef struct pluck_shape {
  pluck_error error;
  int rank;
  ptrdiff_t sizes[PLUCK_MAX_RANK];
} pluck_shape;

/// A list of `length` integers that you own, such as strides, axes or a coordinate. Every function
/// rejects a list that is longer than PLUCK_MAX_RANK, or that is null but not empty.
typedef struct pluck_list {
  const int64_t* values;
  size_t length;
} pluck_list;

/// Creates a shape, such as `PLUCK_SHAPE(21, 64, 64)`. Each size is an integer or an enum constant,
/// and is evaluated once.
#ifdef __cplusplus
#define PLUCK_SHAPE(...) (::pluck_detail::c_shape(__VA_ARGS__))
extern "C++" {
namespace pluck_detail {
// Plain braces would reject a size_t as a narrowing conversion.
template <class... Sizes>
constexpr pluck_shape c_shape(Sizes... sizes) {
  return {PLUCK_OK, sizeof...(Sizes), {static_cast<ptrdiff_t>(sizes)...}};
}
}  // namespace pluck_detail
}
#else
#define PLUCK_SHAPE(...) \
  ((pluck_shape){PLUCK_OK, (int)PLUCK_LENGTH(((ptrdiff_t[]){__VA_ARGS__})), {__VA_ARGS__}})
#endif

/// The shape of a scalar (0-d) tensor, which has no axes and one element.
#define PLUCK_SCALAR_SHAPE (PLUCK_DETAIL_LITERAL(pluck_shape){PLUCK_OK, 0, {0}})

/// Creates a list, such as `PLUCK_LIST(2, 0, 1)`. It lives until the end of the enclosing block.
#define PLUCK_LIST(...) \
  ((pluck_list){(const int64_t[]){__VA_ARGS__}, PLUCK_LENGTH(((int64_t[]){__VA_ARGS__}))})

/// The number of elements in a 1-d array. To create a view of an array, see `<pluck/c/arrays.h>`.
#define PLUCK_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/// Returns the number of elements, or 0 if the shape is not valid.
ptrdiff_t pluck_shape_count(pluck_shape shape);

/// Writes the coordinate of the element whose row-major index is `index`, as `shape.rank`
/// positions. Returns PLUCK_ERROR_INDEX_OUT_OF_RANGE if there is no such element, and
/// PLUCK_ERROR_INVALID_ARGUMENT if `coordinate` is null. On failure, nothing is written.
pluck_error pluck_index_to_coordinate(pluck_shape shape, int64_t index, int64_t* coordinate);

/// Computes the row-major index of `coordinate`. Returns PLUCK_ERROR_SHAPE_MISMATCH if its length
/// is not the shape's rank, PLUCK_ERROR_INDEX_OUT_OF_RANGE if a position is outside [0, size), and
/// PLUCK_ERROR_INVALID_ARGUMENT if `index` is null. On failure, nothing is written.
pluck_error pluck_coordinate_to_index(pluck_shape shape, pluck_list coordinate, ptrdiff_t* index);

/// Computes the offset of `coordinate`: the sum of each position times its stride. It fails as
/// `pluck_coordinate_to_index` does. It also returns PLUCK_ERROR_SHAPE_MISMATCH unless there is one
/// stride per axis, and PLUCK_ERROR_INVALID_TENSOR if the sum overflows.
pluck_error pluck_coordinate_to_offset(pluck_shape shape, pluck_list strides, pluck_list coordinate,
                                       ptrdiff_t* offset);

/// Advances the `shape.rank` positions at `coordinate` to the next element in row-major order,
/// without using division. Returns false, and changes nothing, if the coordinate is the last one or
/// is outside the shape.
bool pluck_next_coordinate(pluck_shape shape, int64_t* coordinate);

#ifdef __cplusplus
}
#endif
