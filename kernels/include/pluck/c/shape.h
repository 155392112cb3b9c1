// C: shapes, lists of integers, and coordinates.
#pragma once

#include <pluck/c/error.h>
#include <pluck/c/options.h>
#include <pluck/config.h>

#ifdef __cplusplus
extern "C" {
#endif

// These names carry the rank limit, so a program built with another one fails to link.
#define pluck_shape_count PLUCK_RANKED(pluck_shape_count_max_rank)
#define pluck_index_to_coordinate PLUCK_RANKED(pluck_index_to_coordinate_max_rank)
#define pluck_coordinate_to_index PLUCK_RANKED(pluck_coordinate_to_index_max_rank)
#define pluck_coordinate_to_offset PLUCK_RANKED(pluck_coordinate_to_offset_max_rank)
#define pluck_next_coordinate PLUCK_RANKED(pluck_next_coordinate_max_rank)

/// The sizes of a tensor's axes, or the reason why there are none.
///
/// Whatever takes a shape refuses one that carries an error with that error. A rank outside
/// [0, PLUCK_MAX_RANK], a negative size, or non-zero sizes whose product exceeds PTRDIFF_MAX give
/// PLUCK_ERROR_INVALID_TENSOR.
typedef struct pluck_shape {
  pluck_error error;
  int rank;
  ptrdiff_t sizes[PLUCK_MAX_RANK];
} pluck_shape;

/// `length` integers that the caller owns: strides, axes or a coordinate. Whatever takes a list
/// refuses one that is longer than PLUCK_MAX_RANK, or null and not empty.
typedef struct pluck_list {
  const int64_t* values;
  size_t length;
} pluck_list;

/// A shape, such as `PLUCK_SHAPE(21, 64, 64)`. Each size is an integer or an enum constant, and is
/// evaluated once.
#ifdef __cplusplus
#define PLUCK_SHAPE(...) (::pluck_detail::c_shape(__VA_ARGS__))
extern "C++" {
namespace pluck_detail {
// Braces alone would refuse a size_t as narrowing.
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

/// The shape of a 0-d tensor, which has one element.
#define PLUCK_SCALAR_SHAPE (PLUCK_DETAIL_LITERAL(pluck_shape){PLUCK_OK, 0, {0}})

/// A list, such as `PLUCK_LIST(2, 0, 1)`, that lives as long as the enclosing block.
#define PLUCK_LIST(...) \
  ((pluck_list){(const int64_t[]){__VA_ARGS__}, PLUCK_LENGTH(((int64_t[]){__VA_ARGS__}))})

/// The number of elements in a 1-d array. For a view of one, use <pluck/c/arrays.h>.
#define PLUCK_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/// The number of elements; 0 if the shape is refused.
ptrdiff_t pluck_shape_count(pluck_shape shape);

// The next three leave their result alone when they fail, and give PLUCK_ERROR_INVALID_ARGUMENT if
// it is null.

/// Writes the `shape.rank` positions of element `index`, counted in row-major order. Fails with
/// PLUCK_ERROR_INDEX_OUT_OF_RANGE if there is no such element.
pluck_error pluck_index_to_coordinate(pluck_shape shape, int64_t index, int64_t* coordinate);

/// The row-major index of `coordinate`. Fails with PLUCK_ERROR_SHAPE_MISMATCH if its length is not
/// the rank, and with PLUCK_ERROR_INDEX_OUT_OF_RANGE if a position lies outside [0, size).
pluck_error pluck_coordinate_to_index(pluck_shape shape, pluck_list coordinate, ptrdiff_t* index);

/// The sum of `coordinate` times `strides`. Fails likewise, with PLUCK_ERROR_SHAPE_MISMATCH if
/// there is not one stride an axis, and with PLUCK_ERROR_INVALID_TENSOR on overflow.
pluck_error pluck_coordinate_to_offset(pluck_shape shape, pluck_list strides, pluck_list coordinate,
                                       ptrdiff_t* offset);

/// Moves the `shape.rank` positions at `coordinate` to the next element in row-major order, without
/// dividing. Returns false, and changes nothing, at the last element or outside the shape.
bool pluck_next_coordinate(pluck_shape shape, int64_t* coordinate);

#ifdef __cplusplus
}
#endif
