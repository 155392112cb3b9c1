// SPDX-License-Identifier: Apache-2.0
// See long_items.h.

// The action of `run_packed`. Lanes of T are added to the place if `kAdds`, or else replace it.
template <class T, bool kScatter, bool kAdds>
struct ByVectors {
  static constexpr std::ptrdiff_t kBytes = 0;
  static constexpr int kGroup = 1;
  explicit ByVectors(const IndexedBlock& block) : last_at(block.item_bytes - kVectorBytes) {}

  void operator()(Byte*& values, Byte* place) const {
    Byte* const to = kScatter ? place : values;
    const Byte* const from = kScatter ? values : place;
    const auto result = [&](std::ptrdiff_t at) {
      return kAdds ? vload<T>(to + at) + vload<T>(from + at) : vload<T>(from + at);
    };
    // The last vector may overlap the one before, so it is worked out first.
    const Vec<T> last = result(last_at);
    std::ptrdiff_t at = 0;
    for (; at + kVectorBytes < last_at; at += 2 * kVectorBytes) {
      vstore(to + at, result(at));
      vstore(to + at + kVectorBytes, result(at + kVectorBytes));
    }
    if (at < last_at) vstore(to + at, result(at));
    vstore(to + last_at, last);
    values += last_at + kVectorBytes;
  }

  std::ptrdiff_t last_at;
};

// `run_packed` is compiled for the baseline, so it could not inline an AVX2 action.
template <class Action, class Position, Picking kPicking>
__attribute__((flatten)) void run_vectors(const IndexedBlock& block) {
  PLUCK_ASSERT(block.item_bytes >= kVectorBytes);
  PackedRows<Action, Position, kPicking>(block).run(block);
}

template <class T, Picking kPicking, bool kScatter, bool kAdds>
IndexedKernel choose_vectors(const IndexedBlock& block) {
  using Action = ByVectors<T, kScatter, kAdds>;
  const IndexedKernel kernel = with_position<2 | 4 | 8>(
      block, [](auto position) { return run_vectors<Action, decltype(position), kPicking>; });
  return kernel != nullptr ? kernel : run_vectors<Action, std::uint8_t, kPicking>;
}
