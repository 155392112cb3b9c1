// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/start_bound.h"

#include "kernels/common/keys/key_screen.h"

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/start_bound.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

AnyKey start_bound(Isa isa, const KeyRun& run, std::ptrdiff_t k, const KeyRange& range) {
  PLUCK_ASSERT(k > 0);
  if (has_lane_bound(run, k)) return PLUCK_FOR_ISA(isa, kth_lane_maximum)(run, k, range.least);
  if (kPreferSize || run.count < tuning::kShortestSampled ||
      run.count / tuning::kSampledPerEntry < k) {
    return 0;
  }
  // The sample takes about one element in 2^shift: near the square root of the count, or fewer if
  // that keeps its list short. The stride is odd, since data repeats at even periods.
  int shift = 4;
  while (run.count >> shift >> shift >= 4 || k >> shift > 4) ++shift;
  const std::ptrdiff_t stride = (std::ptrdiff_t{1} << shift) - 1;
  const KeyRun sample = {run.at(run.count - 1), -stride * run.step, run.count >> shift, run.dtype,
                         run.order};
  // Two and a half times the sample's share of k, and a margin for small numbers: at most 15.
  const std::ptrdiff_t rank = lesser(k, (5 * k >> (shift + 1)) + 3);
  std::uint32_t position = 0;
  if (!fits_list(sample, rank) ||
      list_positions(sample, rank, rank - 1, {range.least}, &position) != rank) {
    return 0;
  }
  return sample.key(static_cast<std::ptrdiff_t>(position));
}

std::uint32_t greatest_key(Isa isa, const KeyRun& run, AnyKey most) {
  std::uint32_t key = 0;
  with_width<kBuiltData & ~dtypes_of_width(8)>(
      static_cast<std::ptrdiff_t>(dtype_size(run.dtype)), [&](auto bits) {
        using Bits = decltype(bits);
        const auto limit = static_cast<Bits>(lesser<AnyKey>(most, kAllBits<Bits>));
        key = PLUCK_FOR_ISA(isa, greatest_up_to<Bits>)(run, limit);
      });
  return key;
}

}  // namespace pluck::detail
