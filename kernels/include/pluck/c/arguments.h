// SPDX-License-Identifier: Apache-2.0
/// @file
/// The parameter and result types that all C kernels share.
#pragma once

#include <pluck/c/arrays.h>
#include <pluck/c/context.h>
#include <pluck/c/index_policy.h>
#include <pluck/c/options.h>
#include <pluck/c/tensor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An axis number, or no axis. Create one with PLUCK_AXIS or PLUCK_ALL_AXES.
typedef struct pluck_optional_axis {
  bool has_axis;
  int axis;
} pluck_optional_axis;
/// Selects one axis. A negative one counts from the end.
#define PLUCK_AXIS(axis) (PLUCK_DETAIL_LITERAL(pluck_optional_axis){true, (axis)})
/// Treats all elements, in row-major order, as one axis.
#define PLUCK_ALL_AXES (PLUCK_DETAIL_LITERAL(pluck_optional_axis){false, 0})

/// A list of inputs. The concat kernel accepts any number, and other kernels up to PLUCK_MAX_RANK.
typedef struct pluck_view_list {
  const pluck_view* const* views;
  size_t length;
} pluck_view_list;
/// Creates a list of inputs, such as `PLUCK_VIEWS(&a, &b)`. It lives until the end of the enclosing
/// block.
#define PLUCK_VIEWS(...)                                       \
  ((pluck_view_list){(const pluck_view* const[]){__VA_ARGS__}, \
                     PLUCK_LENGTH(((const pluck_view*[]){__VA_ARGS__}))})

/// Tells a scratch query which of the optional outputs `values` and `indices` the call will have.
typedef uint8_t pluck_want;
enum { PLUCK_WANT_BOTH, PLUCK_WANT_VALUES, PLUCK_WANT_INDICES };

/// The result of a scratch query, in bytes. The sizes allow for a buffer of any alignment. They are
/// the same on every target, except that `best` may depend on PLUCK_MEMORY_PROFILE.
typedef struct pluck_scratch_size {
  /// The minimum size. With less, the call returns PLUCK_ERROR_SCRATCH_TOO_SMALL.
  size_t least;
  /// The size at which the call is fastest. It is never less than `least`.
  size_t best;
  /// The error that the call would return regardless of its data and outputs, or PLUCK_OK.
  pluck_error error;
} pluck_scratch_size;

#ifdef __cplusplus
}
#endif
