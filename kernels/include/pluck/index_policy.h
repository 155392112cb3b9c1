// SPDX-License-Identifier: Apache-2.0
/// @file
/// What kernels do with an index outside [0, n), where n is the size of the indexed axis.
///
/// Indices are checked at their full value, whatever their dtype and the core's word size.
#pragma once

#include <cstdint>

namespace pluck {

/// What happens to an index that is still out of range after negative indices have been wrapped.
enum class OutOfRange : std::uint8_t {
  error,  ///< The call returns `index_out_of_range`, even if its output is empty.
  skip,  ///< A read gives zero, and a write or count is dropped. One bad index in a tuple skips the
         ///< whole tuple.
  clamp,  ///< The index becomes 0 or n - 1. If n is 0, the call returns `index_out_of_range`.
};

/// The rules for negative and out-of-range indices.
struct alignas(2) IndexPolicy {
  /// If true, an index in [-n, 0) counts from the end. Otherwise it is out of range.
  bool wrap_negative = true;
  /// What happens to an index that is out of range.
  OutOfRange out_of_range = OutOfRange::error;
};

/// The base class of the options of every kernel that takes indices. It adds setters to
/// `IndexPolicy`.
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

/// Options for the kernels whose only options are the index policy.
struct IndexOptions : WithIndexPolicy<IndexOptions> {};

}  // namespace pluck
