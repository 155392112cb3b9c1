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

const char* pluck_error_name(pluck_error error) {
  return pluck::error_name(static_cast<pluck::Error>(error));
}

size_t pluck_format_failure(pluck_failure failure, char* text, size_t size) {
  return pluck::format_failure(pluck::detail::from_c(failure), text, text != nullptr ? size : 0);
}
