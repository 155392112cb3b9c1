// SPDX-License-Identifier: Apache-2.0
// `compare` on dense rows of 16- and 32-bit elements. The masks of several vectors are packed into
// one of bytes before they become results, and f32 is compared by the FPU.

// The numbers are the predicates of `cmpps`.
enum class Test : uint8_t { equal, less, less_or_equal };

// All ones where the elements pass. Floats are in assembly, which -ffast-math cannot turn around.
template <Test kTest, class T>
PLUCK_ALWAYS_INLINE Vec<int32_t> passes(std::uintptr_t first, std::uintptr_t second) {
  Vec<T> a = vload<T>(pointer_to(first));
  const Vec<T> b = vload<T>(pointer_to(second));
  if constexpr (std::is_same_v<T, float>) {
    constexpr int kPredicate = static_cast<int>(kTest);
#if PLUCK_NOW_AVX2
    __asm__("vcmpps {%2, %1, %0, %0|%0, %0, %1, %2}" : "+x"(a.raw) : "x"(b.raw), "n"(kPredicate));
#else
    __asm__("cmpps {%2, %1, %0|%0, %1, %2}" : "+x"(a.raw) : "x"(b.raw), "n"(kPredicate));
#endif
    return vcast<int32_t>(a);
  } else {
    return from_native<int32_t>(native(kTest == Test::less ? vgreater(b, a) : vequal(a, b)));
  }
}

// Likewise, as a vector of bytes.
template <Test kTest, class T>
PLUCK_ALWAYS_INLINE Vec<Byte> passes_packed(std::uintptr_t a, std::uintptr_t b) {
  const Vec<int32_t> first = passes<kTest, T>(a, b);
  const Vec<int32_t> second = passes<kTest, T>(a + kVectorBytes, b + kVectorBytes);
  if constexpr (sizeof(T) == 2) {
#if PLUCK_NOW_AVX2
    // The two halves of a vector pack separately.
    return from_native<Byte>(
        _mm256_permute4x64_epi64(_mm256_packs_epi16(native(first), native(second)), 0xD8));
#else
    return from_native<Byte>(_mm_packs_epi16(native(first), native(second)));
#endif
  } else {
    Vec<Byte> bytes;
    vstore_saturated<int8_t>(&bytes, first, second,
                             passes<kTest, T>(a + 2 * kVectorBytes, b + 2 * kVectorBytes),
                             passes<kTest, T>(a + 3 * kVectorBytes, b + 3 * kVectorBytes));
    return bytes;
  }
}

// `kGeneral` takes the blocks that this cannot.
template <Test kTest, class T, MapLoop kGeneral>
void packed_loop(const MapBlock& block, const void* parameters) {
  constexpr std::ptrdiff_t kWidth = sizeof(T);
  const std::ptrdiff_t* const step = block.inner.step;
  // The mode that takes subnormals for zero belongs to each thread, so it is read here.
  if (block.inner.size < kVectorBytes || step[0] != 1 || step[1] != kWidth || step[2] != kWidth ||
      (std::is_same_v<T, float> && (_mm_getcsr() & 0x40U) != 0)) {
    return kGeneral(block, parameters);
  }
  const Vec<Byte> otherwise = splat(static_cast<const Comparison*>(parameters)->otherwise);
  const auto last = static_cast<std::size_t>(block.inner.size - kVectorBytes);
  for (MapBlock rows = block; rows.outer.size != 0; --rows.outer.size, rows.advance(rows.outer)) {
    const auto [to, a, b, unused] = rows.address;
    PLUCK_UNROLL(2)
    for (std::size_t i = 0; i < last; i += kVectorBytes) {
      vstore(pointer_to(to + i),
             (passes_packed<kTest, T>(a + i * kWidth, b + i * kWidth) & 1) ^ otherwise);
    }
    // The last vector may overlap the one before.
    vstore(pointer_to(to + last),
           (passes_packed<kTest, T>(a + last * kWidth, b + last * kWidth) & 1) ^ otherwise);
  }
}
