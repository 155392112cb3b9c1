// SPDX-License-Identifier: Apache-2.0
// Making keys from elements.

#include "kernels/common/keys/key_vectors.isa.h"

template <class Bits>
void keys_of(const KeyRun& run, std::ptrdiff_t from, std::ptrdiff_t count, std::uint32_t* keys,
             bool upper) {
  const Byte* const first = run.at(from);
  const std::ptrdiff_t step = run.step;
  std::ptrdiff_t i = 0;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if constexpr (sizeof(Bits) == 4) {
    const VectorKeys vector_keys(run.dtype, run.order);
    for (; step == 4 && i + kLanes<Bits> <= count; i += kLanes<Bits>) {
      vstore(keys + i,
             vcast<Bits>(vector_keys(vload<std::int32_t>(first + 4 * i))) ^ splat(kSignBit<Bits>));
    }
  }
#endif
  const KeyCoding<Bits> coding(run.dtype, run.order);
  for (; i < count; ++i) {
    const std::uint64_t key = coding.key(load<Bits>(first + i * step));
    store(keys + i, static_cast<std::uint32_t>(sizeof(Bits) > 4 && upper ? key >> 32 : key));
  }
}
