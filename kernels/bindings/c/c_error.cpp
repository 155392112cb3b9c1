// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_OK, Error::ok);
PLUCK_SAME_VALUE(PLUCK_ERROR_INVALID_AXIS, Error::invalid_axis);
PLUCK_SAME_VALUE(PLUCK_ERROR_INVALID_ARGUMENT, Error::invalid_argument);
PLUCK_SAME_VALUE(PLUCK_ERROR_INVALID_DTYPE, Error::invalid_dtype);
PLUCK_SAME_VALUE(PLUCK_ERROR_SHAPE_MISMATCH, Error::shape_mismatch);
PLUCK_SAME_VALUE(PLUCK_ERROR_INDEX_OUT_OF_RANGE, Error::index_out_of_range);
PLUCK_SAME_VALUE(PLUCK_ERROR_OUTPUT_TOO_SMALL, Error::output_too_small);
PLUCK_SAME_VALUE(PLUCK_ERROR_SCRATCH_TOO_SMALL, Error::scratch_too_small);
PLUCK_SAME_VALUE(PLUCK_ERROR_OVERLAP, Error::overlap);
PLUCK_SAME_VALUE(PLUCK_ERROR_INVALID_TENSOR, Error::invalid_tensor);
PLUCK_SAME_VALUE(PLUCK_ERROR_DTYPE_NOT_BUILT, Error::dtype_not_built);
PLUCK_SAME_VALUE(PLUCK_ERROR_UNKNOWN_KERNEL, Error::unknown_kernel);

PLUCK_SAME_VALUE(PLUCK_CAUSE_NONE, Cause::none);
PLUCK_SAME_VALUE(PLUCK_CAUSE_UNASSIGNED, Cause::unassigned);
PLUCK_SAME_VALUE(PLUCK_CAUSE_FAILED_SHAPE, Cause::failed_shape);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NO_DATA, Cause::no_data);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NULL_DATA, Cause::null_data);
PLUCK_SAME_VALUE(PLUCK_CAUSE_MISALIGNED, Cause::misaligned);
PLUCK_SAME_VALUE(PLUCK_CAUSE_PAST_BUFFER, Cause::past_buffer);
PLUCK_SAME_VALUE(PLUCK_CAUSE_BEFORE_BUFFER, Cause::before_buffer);
PLUCK_SAME_VALUE(PLUCK_CAUSE_OUTSIDE_MEMORY, Cause::outside_memory);
PLUCK_SAME_VALUE(PLUCK_CAUSE_UNKNOWN_LENGTH, Cause::unknown_length);
PLUCK_SAME_VALUE(PLUCK_CAUSE_UNKNOWN_DTYPE, Cause::unknown_dtype);
PLUCK_SAME_VALUE(PLUCK_CAUSE_TOO_MANY_AXES, Cause::too_many_axes);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NEGATIVE_SIZE, Cause::negative_size);
PLUCK_SAME_VALUE(PLUCK_CAUSE_TOO_MANY_ELEMENTS, Cause::too_many_elements);
PLUCK_SAME_VALUE(PLUCK_CAUSE_TOO_MANY_BYTES, Cause::too_many_bytes);
PLUCK_SAME_VALUE(PLUCK_CAUSE_STRIDE_COUNT, Cause::stride_count);
PLUCK_SAME_VALUE(PLUCK_CAUSE_STRIDE_OVERFLOW, Cause::stride_overflow);
PLUCK_SAME_VALUE(PLUCK_CAUSE_BAD_LIST, Cause::bad_list);
PLUCK_SAME_VALUE(PLUCK_CAUSE_VIEW_AXIS, Cause::view_axis);
PLUCK_SAME_VALUE(PLUCK_CAUSE_PERMUTE_LENGTH, Cause::permute_length);
PLUCK_SAME_VALUE(PLUCK_CAUSE_PERMUTE_REPEAT, Cause::permute_repeat);
PLUCK_SAME_VALUE(PLUCK_CAUSE_RESHAPE_COUNT, Cause::reshape_count);
PLUCK_SAME_VALUE(PLUCK_CAUSE_RESHAPE_STRIDES, Cause::reshape_strides);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SLICE_STEP, Cause::slice_step);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NARROW_START, Cause::narrow_start);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NARROW_LENGTH, Cause::narrow_length);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SELECT_INDEX, Cause::select_index);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SQUEEZE_SIZE, Cause::squeeze_size);
PLUCK_SAME_VALUE(PLUCK_CAUSE_BROADCAST_RANK, Cause::broadcast_rank);
PLUCK_SAME_VALUE(PLUCK_CAUSE_BROADCAST_SIZE, Cause::broadcast_size);
PLUCK_SAME_VALUE(PLUCK_CAUSE_EXPIRED_TEMPORARY, Cause::expired_temporary);
PLUCK_SAME_VALUE(PLUCK_CAUSE_RANK, Cause::rank);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SIZE, Cause::size);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SIZE_TOO_LARGE, Cause::size_too_large);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SIZE_TOO_SMALL, Cause::size_too_small);
PLUCK_SAME_VALUE(PLUCK_CAUSE_BAD_REAL, Cause::bad_real);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NOT_A_SCALE, Cause::not_a_scale);
PLUCK_SAME_VALUE(PLUCK_CAUSE_NOT_A_FRACTION, Cause::not_a_fraction);
PLUCK_SAME_VALUE(PLUCK_CAUSE_SCALE_OF_FLOATS, Cause::scale_of_floats);

const char* pluck_error_name(pluck_error error) {
  return pluck::error_name(static_cast<pluck::Error>(error));
}

size_t pluck_format_failure(pluck_failure failure, char* text, size_t size) {
  return pluck::format_failure(pluck::detail::from_c(failure), text, text != nullptr ? size : 0);
}
