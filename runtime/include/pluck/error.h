// What a refused call reports.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pluck {

/// Why a call was refused. A refused call writes nothing: neither data nor shapes.
enum class Error : std::uint8_t {
  ok,
  invalid_axis,        ///< An axis is outside the rank, or repeats.
  invalid_argument,    ///< Another attribute is out of range, missing or unknown.
  invalid_dtype,       ///< A tensor's dtype does not suit its role.
  shape_mismatch,      ///< The tensors' ranks or sizes do not fit together.
  index_out_of_range,  ///< An index fails the policy.
  output_too_small,    ///< An output has less room than the result.
  scratch_too_small,   ///< The context has less scratch memory than the call needs.
  overlap,             ///< Memory to be written overlaps other memory of the call, or itself.
  invalid_tensor,      ///< Null or misaligned data, or a view too large for its buffer or limits.
  dtype_not_built,     ///< The build left this dtype out.
  unknown_kernel,      ///< No kernel has this name.
};

/// The enumerator's name, such as "overlap"; "unknown" for any other value.
const char* error_name(Error error);

/// Which rule was broken, where an `Error` covers several, and what the numbers of the `Failure`
/// then mean. A number of a shape or view that does not fit `ptrdiff_t` is saturated. Later
/// versions may add causes, and give one to a failure that has none.
enum class Cause : std::uint8_t {
  none,  ///< The code says it all.

  // A tensor that could not be made.
  unassigned,         ///< It was never assigned, or in C is null or all zeros.
  failed_shape,       ///< It was made from a shape that only carried the code.
  no_data,            ///< It is a `spec`, which only queries take.
  null_data,          ///< Its data is null, and it has `value` elements.
  misaligned,         ///< Its address is `value` bytes past a multiple of `limit`.
  past_buffer,        ///< It needs `value` elements of a buffer of `limit`.
  before_buffer,      ///< It reaches element `value`, which is negative.
  outside_memory,     ///< Its elements `value` to `limit` cannot all have addresses.
  unknown_length,     ///< It is room over a bare pointer.
  unknown_dtype,      ///< `value` is no dtype.
  too_many_axes,      ///< It has `value` axes, and may have `limit`.
  negative_size,      ///< `axis` has size `value`.
  too_many_elements,  ///< The count overflows at `axis`, whose size is `value`.
  too_many_bytes,     ///< Its `value` elements of `limit` bytes overflow.
  stride_count,       ///< It has `value` strides for `limit` axes.
  stride_overflow,    ///< The offsets overflow at `axis`, whose stride is `value`.
  bad_list,           ///< A list is null, longer than `limit`, or has too large an entry.

  // A view that could not be made from another.
  view_axis,        ///< There is no axis `value` among `limit`.
  permute_length,   ///< The order has `value` entries for `limit` axes.
  permute_repeat,   ///< The order repeats axis `value`.
  reshape_count,    ///< The new shape has `value` elements, and the view `limit`.
  reshape_strides,  ///< No strides give the new `axis` its size, `value`.
  slice_step,       ///< The step along `axis` is 0.
  narrow_start,     ///< The start is `value`, and `axis` has size `limit`.
  narrow_length,    ///< The length is `value`, and `axis` has `limit` from the start on.
  select_index,     ///< The index is `value`, and `axis` has size `limit`.
  squeeze_size,     ///< `axis` has size `value`.
  broadcast_rank,   ///< The view has `value` axes, and the new shape `limit`.
  broadcast_size,   ///< The view's `axis` has size `value`, which cannot become `limit`.

  // A list of tensors.
  expired_temporary,  ///< It has outlived a temporary view that it was made from.

  // Tensors that do not fit together.
  rank,            ///< The rank is `value`, where `limit` is expected.
  size,            ///< `axis` has size `value`, where `limit` is expected.
  size_too_large,  ///< Likewise, where at most `limit` is.
  size_too_small,  ///< Likewise, where at least `limit` is.

  // A float attribute, whose value is in `real`.
  bad_real,         ///< It breaks a rule of its kernel, or is NaN.
  not_a_scale,      ///< It is not positive, finite and normal.
  not_a_fraction,   ///< It lies outside [0, 1].
  scale_of_floats,  ///< It is not 1, but the scale of floats.
};

/// The first failure of a context, as plain data. The strings are static and never null. Unless
/// `cause` says otherwise, the numbers are these:
///
/// | code                 | value                     | limit                             |
/// |----------------------|---------------------------|-----------------------------------|
/// | `invalid_axis`       | the axis                  | the rank                          |
/// | `invalid_argument`   | the attribute's value     | the bound it broke, if any        |
/// | `invalid_dtype`      | the `Dtype`, as a number  | the number it must hold, if any   |
/// | `shape_mismatch`     | the size or rank found    | the size or rank expected         |
/// | `index_out_of_range` | the index                 | the size of its axis              |
/// | `output_too_small`   | the elements needed       | the elements of room              |
/// | `scratch_too_small`  | the bytes needed          | the bytes available               |
/// | `dtype_not_built`    | the `Dtype`, as a number  | 0                                 |
struct Failure {
  Error code = Error::ok;
  /// Whether `value` holds the bits of a u64 above INT64_MAX.
  bool value_is_unsigned = false;
  const char* kernel = "";
  /// The input, attribute or output at fault; empty under PLUCK_NO_MESSAGES.
  const char* argument = "";
  std::int64_t value = 0;
  std::int64_t limit = 0;
  /// The row-major position in `argument` of the first bad index; -1 for other failures.
  std::int64_t position = -1;
  Cause cause = Cause::none;
  /// The axis of `argument` at fault, if `cause` names one; otherwise -1.
  std::int16_t axis = -1;
  /// The value of a float attribute, if `cause` names one.
  float real = 0;
};

/// Writes one line that describes `failure`, without printf, cut to fit `size` bytes with its
/// terminating zero. Returns the length of the whole line, so a result of `size` or more means that
/// it was cut. `text` may be null if `size` is 0.
std::size_t format_failure(const Failure& failure, char* text, std::size_t size);

}  // namespace pluck
