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

/// The first failure of a context, as plain data. The strings are static and never null.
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
};

/// Writes one line that describes `failure`, without printf, cut to fit `size` bytes with its
/// terminating zero. Returns the length of the whole line, so a result of `size` or more means that
/// it was cut. `text` may be null if `size` is 0.
std::size_t format_failure(const Failure& failure, char* text, std::size_t size);

}  // namespace pluck
