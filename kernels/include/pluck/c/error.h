// C: what a refused call reports.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Why a call was refused. A refused call writes nothing: neither data nor shapes.
typedef uint8_t pluck_error;
enum {
  PLUCK_OK,
  PLUCK_ERROR_INVALID_AXIS,        ///< An axis is outside the rank, or repeats.
  PLUCK_ERROR_INVALID_ARGUMENT,    ///< Another attribute is out of range, or the context is null.
  PLUCK_ERROR_INVALID_DTYPE,       ///< A tensor's dtype does not suit its role.
  PLUCK_ERROR_SHAPE_MISMATCH,      ///< The tensors' ranks or sizes do not fit together.
  PLUCK_ERROR_INDEX_OUT_OF_RANGE,  ///< An index fails the policy.
  PLUCK_ERROR_OUTPUT_TOO_SMALL,    ///< An output has less room than the result.
  PLUCK_ERROR_SCRATCH_TOO_SMALL,   ///< The context has less scratch memory than the call needs.
  PLUCK_ERROR_OVERLAP,             ///< Memory to be written overlaps other memory of the call.
  PLUCK_ERROR_INVALID_TENSOR,      ///< A null view, bad data, or a view too large for its buffer.
  PLUCK_ERROR_DTYPE_NOT_BUILT,     ///< The build left this dtype out.
  PLUCK_ERROR_UNKNOWN_KERNEL       ///< No kernel has this name.
};

/// The error's name, such as "overlap"; "unknown" for any other value.
const char* pluck_error_name(pluck_error error);

/// Which rule was broken, where an error covers several. <pluck/error.h> describes each.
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

/// The first failure of a context. The strings are static and never null. <pluck/error.h> says what
/// `value` and `limit` mean for each code and cause.
typedef struct pluck_failure {
  pluck_error code;
  /// Whether `value` holds the bits of a u64 above INT64_MAX.
  bool value_is_unsigned;
  const char* kernel;
  /// The input, attribute or output at fault; empty under PLUCK_NO_MESSAGES.
  const char* argument;
  int64_t value;
  int64_t limit;
  /// The row-major position in `argument` of the first bad index; -1 for other failures.
  int64_t position;
  pluck_cause cause;
  /// The axis of `argument` at fault, if `cause` names one; otherwise -1.
  int16_t axis;
  /// The value of a float attribute, if `cause` names one.
  float real;
} pluck_failure;
#define PLUCK_FAILURE_INIT \
  { PLUCK_OK, false, "", "", 0, 0, -1, PLUCK_CAUSE_NONE, -1, 0 }

/// Writes one line that describes `failure`, without printf, cut to fit `size` bytes with its
/// terminating zero. Returns the length of the whole line, so a result of `size` or more means that
/// it was cut. A null `text` is only measured.
size_t pluck_format_failure(pluck_failure failure, char* text, size_t size);

#ifdef __cplusplus
}
#endif
