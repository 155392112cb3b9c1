// SPDX-License-Identifier: Apache-2.0
// The names of errors and dtypes, and failures as text.
#include <pluck/config.h>
#include <pluck/dtype.h>
#include <pluck/error.h>

#include "runtime/line_writer.h"

namespace pluck {
namespace {

// The wording of a cause, or null if it has none.
const char* wording_of(Cause cause) {
  switch (cause) {
    case Cause::none: break;
    case Cause::unassigned: return ": no view was assigned";
    case Cause::failed_shape: return ": made from a failed shape";
    case Cause::no_data: return ": a spec has no data";
    case Cause::null_data: return ": null data for %v elements";
    case Cause::misaligned: return ": misaligned data, %v past a multiple of %l bytes";
    case Cause::past_buffer: return ": needs %v elements, its buffer has %l";
    case Cause::before_buffer: return ": reaches element %v, before its buffer";
    case Cause::outside_memory: return ": elements %v to %l lie outside memory";
    case Cause::unknown_length: return ": room of unknown length";
    case Cause::unknown_dtype: return ": %v is no dtype";
    case Cause::too_many_axes: return ": too many axes: %v, at most %l";
    case Cause::negative_size: return ": negative size %v on axis %a";
    case Cause::too_many_elements: return ": size %v on axis %a overflows the count";
    case Cause::too_many_bytes: return ": %v elements of %l bytes overflow";
    case Cause::stride_count: return ": %v strides for %l axes";
    case Cause::stride_overflow: return ": stride %v on axis %a overflows";
    case Cause::bad_list: return ": a list is null, longer than %l or out of range";
    case Cause::view_axis: return ": view of axis %v, rank %l";
    case Cause::permute_length: return ": permute by %v axes, rank %l";
    case Cause::permute_repeat: return ": permute repeats axis %v";
    case Cause::reshape_count: return ": reshape to %v elements from %l";
    case Cause::reshape_strides: return ": reshape needs a copy for size %v on axis %a";
    case Cause::slice_step: return ": slice with step 0 on axis %a";
    case Cause::narrow_start: return ": narrow from %v on axis %a of size %l";
    case Cause::narrow_length: return ": narrow to length %v on axis %a, where %l remain";
    case Cause::select_index: return ": select of index %v on axis %a of size %l";
    case Cause::squeeze_size: return ": squeeze of axis %a of size %v";
    case Cause::broadcast_rank: return ": broadcast from rank %v to %l";
    case Cause::broadcast_size: return ": broadcast from size %v to %l on axis %a";
    case Cause::expired_temporary: return ": the list outlived a temporary view";
    case Cause::rank: return ": found rank %v, expected %l";
    case Cause::size: return ": found %v, expected %l on axis %a";
    case Cause::size_too_large: return ": found %v, expected at most %l on axis %a";
    case Cause::size_too_small: return ": found %v, expected at least %l on axis %a";
    case Cause::bad_real: return ": value %r";
    case Cause::not_a_scale: return ": %r is not positive, finite and normal";
    case Cause::not_a_fraction: return ": %r is outside [0, 1]";
    case Cause::scale_of_floats: return ": scale %r, but floats take only 1";
  }
  return nullptr;
}

// What follows the error's name. %v is the value, %d the value as a dtype, %l the limit, %p the
// position, %c the cause's number, %a the axis and %r the float value.
const char* wording_of(const Failure& failure) {
  if (failure.code == Error::ok) return "";
  if (PLUCK_NO_MESSAGES != 0) {
    return failure.cause == Cause::none ? " %v %l %p" : " %v %l %p %c %a %r";
  }
  if (const char* const wording = wording_of(failure.cause)) return wording;
  const bool has_numbers = failure.value != 0 || failure.limit != 0;
  switch (failure.code) {
    case Error::invalid_axis: return has_numbers ? ": axis %v, rank %l" : "";
    case Error::invalid_argument: return has_numbers ? ": value %v, limit %l" : "";
    case Error::invalid_dtype: return failure.limit != 0 ? ": %d cannot hold %l" : ": %d";
    case Error::shape_mismatch: return has_numbers ? ": found %v, expected %l" : "";
    case Error::index_out_of_range:
      return failure.position >= 0 ? ": index %v at position %p, axis size %l" : "";
    case Error::output_too_small: return ": needs %v elements, has room for %l";
    case Error::scratch_too_small: return ": needs %v bytes, has %l";
    case Error::dtype_not_built: return ": %d";
    default: return "";
  }
}

}  // namespace

const char* error_name(Error error) {
  switch (error) {
    case Error::ok: return "ok";
    case Error::invalid_axis: return "invalid_axis";
    case Error::invalid_argument: return "invalid_argument";
    case Error::invalid_dtype: return "invalid_dtype";
    case Error::shape_mismatch: return "shape_mismatch";
    case Error::index_out_of_range: return "index_out_of_range";
    case Error::output_too_small: return "output_too_small";
    case Error::scratch_too_small: return "scratch_too_small";
    case Error::overlap: return "overlap";
    case Error::invalid_tensor: return "invalid_tensor";
    case Error::dtype_not_built: return "dtype_not_built";
    case Error::unknown_kernel: return "unknown_kernel";
  }
  return "unknown";
}

const char* dtype_name(Dtype dtype) {
  static constexpr char kNames[kDtypeCount][5] = {"bool", "i8",  "u8",  "i16",  "u16", "i32", "u32",
                                                  "i64",  "u64", "f16", "bf16", "f32", "f64"};
  const auto number = static_cast<int>(dtype);
  return number < kDtypeCount ? kNames[number] : "unknown";
}

std::size_t format_failure(const Failure& failure, char* text, std::size_t size) {
  detail::LineWriter line(text, size);
  if (failure.kernel != nullptr && *failure.kernel != '\0') {
    line.put(failure.kernel);
    line.put(": ");
  }
  if (PLUCK_NO_MESSAGES != 0) {
    line.put("error ");
    line.put_number(static_cast<std::int64_t>(failure.code));
  } else {
    line.put(error_name(failure.code));
  }
  if (failure.argument != nullptr && *failure.argument != '\0') {
    line.put(" in ");
    line.put(failure.argument);
  }
  for (const char* next = wording_of(failure); *next != '\0'; ++next) {
    if (*next != '%') {
      line.put(*next);
      continue;
    }
    switch (*++next) {
      case 'v': line.put_number(failure.value, failure.value_is_unsigned); break;
      case 'l': line.put_number(failure.limit); break;
      case 'p': line.put_number(failure.position); break;
      case 'c': line.put_number(static_cast<std::int64_t>(failure.cause)); break;
      case 'a': line.put_number(failure.axis); break;
      case 'r': line.put_float(failure.real); break;
      default:
        if (PLUCK_NO_MESSAGES == 0) line.put(dtype_name(static_cast<Dtype>(failure.value & 0xFF)));
    }
  }
  return line.finish();
}

}  // namespace pluck
