// C: the parameter and result types that kernels share.
#pragma once

#include <pluck/c/arrays.h>
#include <pluck/c/context.h>
#include <pluck/c/index_policy.h>
#include <pluck/c/options.h>
#include <pluck/c/tensor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An axis, or none: the elements in row-major order then act as one axis.
typedef struct pluck_optional_axis {
  bool has_axis;
  int axis;
} pluck_optional_axis;
#define PLUCK_AXIS(axis) (PLUCK_DETAIL_LITERAL(pluck_optional_axis){true, (axis)})
#define PLUCK_ALL_AXES (PLUCK_DETAIL_LITERAL(pluck_optional_axis){false, 0})

/// Inputs: up to PLUCK_MAX_RANK, or any number for concat. Write one as `PLUCK_VIEWS(&a, &b)`.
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

#ifdef __cplusplus
}
#endif
