// C: the parameter and result types that kernels share.
#pragma once

#include <pluck/c/context.h>
#include <pluck/c/tensor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An axis, or none: the elements in row-major order then act as one axis.
typedef struct pluck_optional_axis {
  bool has_axis;
  int axis;
} pluck_optional_axis;
#define PLUCK_AXIS(axis) ((pluck_optional_axis){true, (axis)})
#define PLUCK_ALL_AXES ((pluck_optional_axis){false, 0})

/// Up to PLUCK_MAX_RANK inputs. Write one as `PLUCK_VIEWS(&rows, &columns)`.
typedef struct pluck_view_list {
  const pluck_view* const* views;
  size_t length;
} pluck_view_list;
#define PLUCK_VIEWS(...)                                       \
  ((pluck_view_list){(const pluck_view* const[]){__VA_ARGS__}, \
                     PLUCK_LENGTH(((const pluck_view*[]){__VA_ARGS__}))})

/// Tells a scratch query which of the optional outputs `values` and `indices` the call will get.
typedef uint8_t pluck_want;
enum { PLUCK_WANT_BOTH, PLUCK_WANT_VALUES, PLUCK_WANT_INDICES };

/// What a scratch query returns. Sizes allow for any alignment, and are the same on every target.
typedef struct pluck_scratch_size {
  /// With fewer bytes, the call fails with PLUCK_ERROR_SCRATCH_TOO_SMALL.
  size_t least;
  /// With this many, the call is at its fastest. Never below `least`.
  size_t best;
  /// Why the call would be refused whatever its data and outputs, or PLUCK_OK.
  pluck_error error;
} pluck_scratch_size;

/// What happens to an index outside [0, n) once negative ones have wrapped.
typedef uint8_t pluck_out_of_range;
enum {
  PLUCK_OUT_OF_RANGE_ERROR,  ///< The call fails, even if its output is empty.
  PLUCK_OUT_OF_RANGE_SKIP,   ///< A read gives zero; a write or a count is dropped.
  PLUCK_OUT_OF_RANGE_CLAMP   ///< It becomes 0 or n - 1. The call fails if n is 0.
};

/// The index policy. The options of every kernel that takes indices start with these fields.
typedef struct pluck_index_options {
  /// Whether an index in [-n, 0) counts from the end. Otherwise it is out of range.
  bool wrap_negative;
  pluck_out_of_range out_of_range;
} pluck_index_options;
#define PLUCK_INDEX_OPTIONS_INIT \
  { true, PLUCK_OUT_OF_RANGE_ERROR }

#ifdef __cplusplus
}
#endif
