// SPDX-License-Identifier: Apache-2.0
/// @file
/// Error codes, and the details of a failed call, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The result of a call. A call that returns an error writes nothing: neither data nor shapes.
typedef uint8_t pluck_error;
enum {
  PLUCK_OK,                        ///< The call succeeded.
  PLUCK_ERROR_INVALID_AXIS,        ///< An axis is out of range or repeated.
  PLUCK_ERROR_INVALID_ARGUMENT,    ///< Another attribute is out of range, or the context is null.
  PLUCK_ERROR_INVALID_DTYPE,       ///< The kernel does not accept this dtype for this tensor.
  PLUCK_ERROR_SHAPE_MISMATCH,      ///< The tensors' ranks or sizes are not compatible.
  PLUCK_ERROR_INDEX_OUT_OF_RANGE,  ///< An index is out of range, and the policy does not allow it.
  PLUCK_ERROR_OUTPUT_TOO_SMALL,    ///< An output's capacity is less than the size of the result.
  PLUCK_ERROR_SCRATCH_TOO_SMALL,   ///< The context has less scratch memory than the call needs.
  PLUCK_ERROR_OVERLAP,          ///< An output overlaps itself or other memory that the call uses.
  PLUCK_ERROR_INVALID_TENSOR,   ///< A view is null, has bad data or exceeds its buffer.
  PLUCK_ERROR_DTYPE_NOT_BUILT,  ///< This build of the library leaves the dtype out.
  PLUCK_ERROR_UNKNOWN_KERNEL    ///< No kernel has this name.
};

/// Returns the error's name, such as "overlap", or "unknown" for any other value.
const char* pluck_error_name(pluck_error error);

/// The specific rule that was broken, for errors that cover several rules. `<pluck/error.h>`
/// describes each cause.
typedef uint8_t pluck_cause;
enum {
  PLUCK_CAUSE_NONE,
  PLUCK_CAUSE_UNASSIGNED,
  PLUCK_CAUSE_FAILED_SHAPE,
  PLUCK_CAUSE_NO_DATA,
  PLUCK_CAUSE_NULL_DATA,
  PLUCK_CAUSE_MISALIGNED,
  PLUCK_CAUSE_PAST_BUFFER,
  PLUCK_CAUSE_BEFORE_BUFFER,
  PLUCK_CAUSE_OUTSIDE_MEMORY,
  PLUCK_CAUSE_UNKNOWN_LENGTH,
  PLUCK_CAUSE_UNKNOWN_DTYPE,
  PLUCK_CAUSE_TOO_MANY_AXES,
  PLUCK_CAUSE_NEGATIVE_SIZE,
  PLUCK_CAUSE_TOO_MANY_ELEMENTS,
  PLUCK_CAUSE_TOO_MANY_BYTES,
  PLUCK_CAUSE_STRIDE_COUNT,
  PLUCK_CAUSE_STRIDE_OVERFLOW,
  PLUCK_CAUSE_BAD_LIST,
  PLUCK_CAUSE_VIEW_AXIS,
  PLUCK_CAUSE_PERMUTE_LENGTH,
  PLUCK_CAUSE_PERMUTE_REPEAT,
  PLUCK_CAUSE_RESHAPE_COUNT,
  PLUCK_CAUSE_RESHAPE_STRIDES,
  PLUCK_CAUSE_SLICE_STEP,
  PLUCK_CAUSE_NARROW_START,
  PLUCK_CAUSE_NARROW_LENGTH,
  PLUCK_CAUSE_SELECT_INDEX,
  PLUCK_CAUSE_SQUEEZE_SIZE,
  PLUCK_CAUSE_BROADCAST_RANK,
  PLUCK_CAUSE_BROADCAST_SIZE,
  PLUCK_CAUSE_EXPIRED_TEMPORARY,
  PLUCK_CAUSE_RANK,
  PLUCK_CAUSE_SIZE,
  PLUCK_CAUSE_SIZE_TOO_LARGE,
  PLUCK_CAUSE_SIZE_TOO_SMALL,
  PLUCK_CAUSE_BAD_REAL,
  PLUCK_CAUSE_NOT_A_SCALE,
  PLUCK_CAUSE_NOT_A_FRACTION,
  PLUCK_CAUSE_SCALE_OF_FLOATS
};

/// The details of the first failure in a context. The strings are static and never null.
/// `<pluck/error.h>` says what `value` and `limit` mean for each code and cause.
typedef struct pluck_failure {
  /// The error code.
  pluck_error code;
  /// True if `value` holds the bits of a u64 that is greater than INT64_MAX.
  bool value_is_unsigned;
  /// The name of the kernel that failed.
  const char* kernel;
  /// The name of the rejected input, attribute or output. It is empty under PLUCK_NO_MESSAGES.
  const char* argument;
  /// The number that was rejected.
  int64_t value;
  /// The number that `value` was checked against.
  int64_t limit;
  /// The row-major position of the first bad index in `argument`, or -1 for other failures.
  int64_t position;
  /// The specific rule that was broken.
  pluck_cause cause;
  /// The axis of `argument` that `cause` refers to, or -1 if it refers to none.
  int16_t axis;
  /// The value of the rejected float attribute, if `cause` refers to one.
  float real;
} pluck_failure;
/// An initializer that stands for no failure.
#define PLUCK_FAILURE_INIT \
  { PLUCK_OK, false, "", "", 0, 0, -1, PLUCK_CAUSE_NONE, -1, 0 }

/// Writes a one-line description of `failure` to `text`, without using printf. The line is
/// truncated to fit in `size` bytes, including the terminating zero. If `text` is null, nothing is
/// written.
///
/// Returns the length of the whole line, so a result of `size` or more means that it was truncated.
size_t pluck_format_failure(pluck_failure failure, char* text, size_t size);

#ifdef __cplusplus
}
#endif
