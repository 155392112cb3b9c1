// What kernels do with indices outside [0, n), where n is the size of the axis.
#pragma once

#include <cstdint>

namespace pluck {

/// What happens to an index that is out of range once negative ones have wrapped.
enum class OutOfRange : std::uint8_t {
  error,  ///< The call fails with `index_out_of_range`, even if its output is empty.
  skip,   ///< A read gives zero; a write or a count is dropped. One bad component skips a tuple.
  clamp,  ///< It becomes 0 or n - 1. The call fails with `index_out_of_range` if n is 0.
};

/// Indices are judged on their full value, whatever their dtype and the core's word size.
struct alignas(2) IndexPolicy {
  /// Whether an index in [-n, 0) counts from the end. Otherwise it is out of range.
  bool wrap_negative = true;
  OutOfRange out_of_range = OutOfRange::error;
};

/// The base of the options of every kernel that takes indices, with setters that chain.
template <class Options>
struct WithIndexPolicy : IndexPolicy {
  constexpr Options& set_wrap_negative(bool value) {
    wrap_negative = value;
    return static_cast<Options&>(*this);
  }
  constexpr Options& set_out_of_range(OutOfRange value) {
    out_of_range = value;
    return static_cast<Options&>(*this);
  }
};

/// The options of kernels that have no others.
struct IndexOptions : WithIndexPolicy<IndexOptions> {};

}  // namespace pluck
