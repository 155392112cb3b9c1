// SPDX-License-Identifier: Apache-2.0
// Runs of at least a vector, without a call for each.
#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_loops.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

using namespace baseline;

template <std::size_t kVectors>
PLUCK_ALWAYS_INLINE void copy_vectors(std::uintptr_t to, std::uintptr_t from) {
  PLUCK_UNROLL(4)
  for (std::size_t at = 0; at != kVectors * kVectorBytes; at += kVectorBytes) {
    vstore(pointer_to(to + at), vload<Byte>(pointer_to(from + at)));
  }
}

// A run is some turns of four vectors, if `kIsLong`, then `kRest` more, then one that moves back
// to fit.
template <bool kIsLong, std::size_t kRest>
void copy_vector_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  constexpr std::size_t kTurnBytes = 4 * kVectorBytes;
  const auto bytes = static_cast<std::size_t>(block.inner.size * block.width);
  const std::size_t turns = kIsLong ? (bytes - 1) / kTurnBytes : 0;
  const auto to_step = static_cast<std::size_t>(block.outer.to_step);
  const auto from_step = static_cast<std::size_t>(block.outer.from_step);
  std::uintptr_t out = address_of(to), last_out = out + bytes - kVectorBytes;
  std::uintptr_t in = address_of(from), last_in = in + bytes - kVectorBytes;
  std::ptrdiff_t lines = block.outer.size;
  do {
    if constexpr (kIsLong) {
      std::size_t left = turns;
      do {
        PLUCK_UNROLL(4)
        for (int i = 0; i < 4; ++i) {
          copy_vectors<1>(out, in);
          keep_in_register(out += kVectorBytes);
          keep_in_register(in += kVectorBytes);
        }
      } while (--left != 0);
    }
    copy_vectors<kRest>(out, in);
    copy_vectors<1>(last_out, last_in);
    out += to_step - turns * kTurnBytes;
    in += from_step - turns * kTurnBytes;
    keep_in_register(last_out += to_step);
    keep_in_register(last_in += from_step);
  } while (--lines != 0);
}

}  // namespace

CopyLoop vector_run_loop(std::ptrdiff_t bytes) {
  static constexpr CopyLoop kLoops[2][4] = {
      {copy_vector_runs<false, 0>, copy_vector_runs<false, 1>, copy_vector_runs<false, 2>,
       copy_vector_runs<false, 3>},
      {copy_vector_runs<true, 0>, copy_vector_runs<true, 1>, copy_vector_runs<true, 2>,
       copy_vector_runs<true, 3>}};
  const std::size_t before_last = static_cast<std::size_t>(bytes - 1) / kVectorBytes;
  return kLoops[before_last >= 4 ? 1 : 0][before_last % 4];
}

}  // namespace pluck::detail

#endif
