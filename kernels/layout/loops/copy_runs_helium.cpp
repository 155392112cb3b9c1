// Runs of at least a vector, without a call for each.
#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_loops.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

using namespace baseline;

template <int kVectors>
PLUCK_ALWAYS_INLINE void copy_vectors(std::uintptr_t& to, std::uintptr_t& from) {
  PLUCK_UNROLL(4)
  for (int i = 0; i < kVectors; ++i) {
    vstore(pointer_to(to), vload<Byte>(pointer_to(from)));
    keep_in_register(to += kVectorBytes);
    keep_in_register(from += kVectorBytes);
  }
}

// A run is some turns of four vectors, if `kIsLong`, then `kRest` more, then one that moves back
// to fit.
template <bool kIsLong, int kRest>
void copy_vector_runs(Byte* to, const Byte* from, const CopyBlock& block) {
  const auto bytes = static_cast<std::size_t>(block.inner.size * block.width);
  const std::size_t back = kIsLong || kRest != 0 ? (0 - bytes) % kVectorBytes : 0;
  const std::size_t turns = (bytes - 1) / (4 * kVectorBytes);
  const std::size_t to_gap = static_cast<std::size_t>(block.outer.to_step) - bytes + kVectorBytes;
  const std::size_t from_gap =
      static_cast<std::size_t>(block.outer.from_step) - bytes + kVectorBytes;
  std::uintptr_t out = address_of(to);
  std::uintptr_t in = address_of(from);
  std::ptrdiff_t lines = block.outer.size;
  do {
    if constexpr (kIsLong) {
      std::size_t left = turns;
      do copy_vectors<4>(out, in);
      while (--left != 0);
    }
    copy_vectors<kRest>(out, in);
    vstore(pointer_to(out -= back), vload<Byte>(pointer_to(in -= back)));
    keep_in_register(out += to_gap);
    keep_in_register(in += from_gap);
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
