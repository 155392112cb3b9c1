// SPDX-License-Identifier: Apache-2.0
// See dense_lookup.h.

// An instruction set with a better way than one load for each element has `VectorTable<Entry>`,
// whose `operator[]` takes a vector of positions.
#if defined(PLUCK_USES_HELIUM)
#include "kernels/elementwise/activations/loops/vector_table_helium.isa.h"
#elif defined(PLUCK_USES_NEON) && defined(__aarch64__)
#include "kernels/elementwise/activations/loops/vector_table_neon.isa.h"
#elif PLUCK_NOW_AVX2
#include "kernels/elementwise/activations/loops/vector_table_avx2.isa.h"
#else
template <class Entry>
inline constexpr bool kHasVectorTable = false;

template <class Entry>
struct VectorTable {
  void open(const Byte* /*first*/) {}
};
#endif

template <class Entry, class Data>
struct LookUp : MapOp<LookupTable> {
  static constexpr MapForm kBestForm = kHasVectorTable<Entry> ? MapForm::vector : MapForm::unrolled;
  static constexpr int kBias = std::is_signed_v<Data> ? 128 : 0;

  void start_row(const MapBlock& /*block*/, std::ptrdiff_t row) {
    if (row != 0) return;
    if constexpr (kHasVectorTable<Entry>) table.open(given.first);
    at_zero = reinterpret_cast<const Entry*>(given.first) + kBias;
    // The bias would otherwise be added for each element.
    keep_in_register(at_zero);
  }

  template <class Lane>
  Scalar<Entry> operator()(Scalar<Lane> x) const {
    return load<Entry>(at_zero + x.raw);
  }

  template <class V>
  auto operator()(V x) const {
    return table[vcast<Entry>(x) + Entry{kBias}];
  }

  const Entry* at_zero;
  VectorTable<Entry> table;
};

template <class Entry>
MapLoop dense_lookup_loop(Dtype data) {
  if (is_built_among<PLUCK_BUILD_I8>(data)) return map_loop<LookUp<Entry, int8_t>, Entry, int8_t>;
  if (!is_built(Dtype::u8)) return nullptr;
  return map_loop<LookUp<Entry, uint8_t>, Entry, uint8_t>;
}
