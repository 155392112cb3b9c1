// SPDX-License-Identifier: Apache-2.0
// The checks that the layout kernels share.
#pragma once

#include "runtime/call.h"

namespace pluck::detail {

// Checks that `part` has the shape of `first` along all axes but `axis`.
PLUCK_FAST_INLINE bool joins(Call& call, const TensorView& first, const TensorView& part, int axis,
                             Name name) {
  if (!call.same_rank(part.rank(), first.rank(), name)) return false;
  for (int at = 0; at < first.rank(); ++at) {
    if (at != axis && !call.same_size(part.shape()[at], first.shape()[at], name, at)) return false;
  }
  return true;
}

// Checks that `list` has an entry for each of `rank` axes.
PLUCK_FAST_INLINE bool has_each_axis(Call& call, const IntList& list, int rank, Name name) {
  if (!list.ok()) return call.fail({Error::invalid_argument, Cause::bad_list}, name, 0, kMaxRank);
  return list.size() == rank || call.fail(Error::invalid_argument, name, list.size(), rank);
}

// Checks that `entry` lies in [0, most].
PLUCK_FAST_INLINE bool is_count(Call& call, std::int64_t entry, std::ptrdiff_t most, Name name) {
  return PLUCK_LIKELY(static_cast<std::uint64_t>(entry) <= static_cast<std::size_t>(most)) ||
         call.fail_wide(Error::invalid_argument, name, entry, entry < 0 ? 0 : most);
}

// Fails because the result's size along `axis` is more than any tensor can have.
PLUCK_ALWAYS_INLINE bool fail_too_long(Call& call, int axis) {
  return call.fail({Error::invalid_tensor, Cause::too_many_elements, axis}, "out", PTRDIFF_MAX);
}

}  // namespace pluck::detail
