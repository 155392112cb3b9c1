// SPDX-License-Identifier: Apache-2.0
/// @file
/// Error codes, and the details of a failed call.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pluck {

/// The result of a call. A call that returns an error writes nothing: neither data nor shapes.
enum class Error : std::uint8_t {
  ok,                  ///< The call succeeded.
  invalid_axis,        ///< An axis is out of range or repeated.
  invalid_argument,    ///< Another attribute is out of range, missing or unknown.
  invalid_dtype,       ///< The kernel does not accept this dtype for this tensor.
  shape_mismatch,      ///< The tensors' ranks or sizes are not compatible.
  index_out_of_range,  ///< An index is out of range, and the index policy does not allow that.
  output_too_small,    ///< An output's capacity is less than the size of the result.
  scratch_too_small,   ///< The context has less scratch memory than the call needs.
  overlap,             ///< An output overlaps itself or other memory that the call uses.
  invalid_tensor,      ///< Data is null or misaligned, or a view exceeds its buffer or a limit.
  dtype_not_built,     ///< This build of the library leaves the dtype out.
  unknown_kernel,      ///< No kernel has this name.
};

/// Returns the enumerator's name, such as "overlap", or "unknown" for any other value.
const char* error_name(Error error);

/// The specific rule that was broken, for errors that cover several rules. Each cause defines the
/// meaning of the fields `value`, `limit`, `axis` and `real` of the `Failure`.
///
/// A number from a shape or a view saturates if it does not fit in `ptrdiff_t`. Later versions may
/// add causes, and may give a cause to a failure that has none today.
enum class Cause : std::uint8_t {
  none,  ///< There is no detail beyond the error code.

  // A tensor could not be created.
  unassigned,         ///< The tensor was never assigned. In C, it is null or all zeros.
  failed_shape,       ///< The tensor was created from a shape that carried only an error code.
  no_data,            ///< The tensor is a `TensorView::spec`, which only queries accept.
  null_data,          ///< The data pointer is null, but the tensor has `value` elements.
  misaligned,         ///< The address is `value` bytes past a multiple of `limit`.
  past_buffer,        ///< The tensor needs `value` elements, but its buffer has `limit`.
  before_buffer,      ///< The tensor reaches element `value`, which is before its buffer.
  outside_memory,     ///< Elements `value` to `limit` do not all fit in the address space.
  unknown_length,     ///< `Tensor::room` was given a pointer without a length.
  unknown_dtype,      ///< `value` is not a valid dtype.
  too_many_axes,      ///< The tensor has `value` axes, but the maximum is `limit`.
  negative_size,      ///< `axis` has the negative size `value`.
  too_many_elements,  ///< The element count overflows at `axis`, whose size is `value`.
  too_many_bytes,     ///< The size of `value` elements of `limit` bytes each overflows.
  stride_count,       ///< There are `value` strides for `limit` axes.
  stride_overflow,    ///< The offsets overflow at `axis`, whose stride is `value`.
  bad_list,           ///< A list is null, is longer than `limit`, or has too large an entry.

  // A view could not be derived from another view.
  view_axis,        ///< Axis `value` does not exist in a view of rank `limit`.
  permute_length,   ///< The permutation has `value` entries for `limit` axes.
  permute_repeat,   ///< The permutation repeats axis `value`.
  reshape_count,    ///< The new shape has `value` elements, but the view has `limit`.
  reshape_strides,  ///< Giving the new `axis` the size `value` would need a copy.
  slice_step,       ///< The step along `axis` is 0.
  narrow_start,     ///< The start is `value`, but `axis` has size `limit`.
  narrow_length,    ///< The length is `value`, but only `limit` positions of `axis` remain.
  select_index,     ///< The index is `value`, but `axis` has size `limit`.
  squeeze_size,     ///< `axis` has size `value` instead of 1.
  broadcast_rank,   ///< The view has `value` axes, but the new shape has only `limit`.
  broadcast_size,   ///< The view's `axis` has size `value`, which does not broadcast to `limit`.

  // A list of tensors is not valid.
  expired_temporary,  ///< The list has outlived a temporary view that it was created from.

  // The tensors' shapes are not compatible.
  rank,            ///< The rank is `value`, but must be `limit`.
  size,            ///< `axis` has size `value`, but must have size `limit`.
  size_too_large,  ///< `axis` has size `value`, but the maximum is `limit`.
  size_too_small,  ///< `axis` has size `value`, but the minimum is `limit`.

  // A float attribute is not valid. Its value is in `real`.
  bad_real,         ///< The float is NaN, or breaks a rule of its kernel.
  not_a_scale,      ///< The float must be positive, finite and not subnormal.
  not_a_fraction,   ///< The float must be in [0, 1].
  scale_of_floats,  ///< The float is the quantization scale of float data, and so must be 1.
};

/// The details of the first failure in a context, as plain data. The strings are static and never
/// null. Unless `cause` defines them, `value` and `limit` have these meanings:
///
/// | code                 | value                     | limit                              |
/// |----------------------|---------------------------|------------------------------------|
/// | `invalid_axis`       | the axis                  | the rank                           |
/// | `invalid_argument`   | the attribute's value     | the bound that it broke, if any    |
/// | `invalid_dtype`      | the `Dtype`, as a number  | the value it must hold, if any     |
/// | `shape_mismatch`     | the size or rank found    | the size or rank expected          |
/// | `index_out_of_range` | the index                 | the size of its axis               |
/// | `output_too_small`   | the elements needed       | the output's capacity, in elements |
/// | `scratch_too_small`  | the bytes needed          | the bytes available                |
/// | `dtype_not_built`    | the `Dtype`, as a number  | 0                                  |
struct Failure {
  /// The error code.
  Error code = Error::ok;
  /// True if `value` holds the bits of a u64 that is greater than INT64_MAX.
  bool value_is_unsigned = false;
  /// The name of the kernel that failed.
  const char* kernel = "";
  /// The name of the rejected input, attribute or output. It is empty under PLUCK_NO_MESSAGES.
  const char* argument = "";
  /// The number that was rejected. See the table above, and `Cause`.
  std::int64_t value = 0;
  /// The number that `value` was checked against.
  std::int64_t limit = 0;
  /// The row-major position of the first bad index in `argument`, or -1 for other failures.
  std::int64_t position = -1;
  /// The specific rule that was broken.
  Cause cause = Cause::none;
  /// The axis of `argument` that `cause` refers to, or -1 if it refers to none.
  std::int16_t axis = -1;
  /// The value of the rejected float attribute, if `cause` refers to one.
  float real = 0;
};

/// Writes a one-line description of `failure` to `text`, without using printf. The line is
/// truncated to fit in `size` bytes, including the terminating zero. `text` may be null if `size`
/// is 0.
///
/// Returns the length of the whole line, so a result of `size` or more means that it was truncated.
std::size_t format_failure(const Failure& failure, char* text, std::size_t size);

}  // namespace pluck
