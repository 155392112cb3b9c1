// SPDX-License-Identifier: Apache-2.0
// The loops of fill_lines.cpp.

template <class T>
PLUCK_ALWAYS_INLINE auto pattern_of(T value) {
  using Pattern = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  return static_cast<Pattern>(value * (~Pattern{0} / static_cast<T>(~T{0})));
}

// Fills as much of [to, end) as it can with `pattern`, which repeats `value`, and returns where it
// stopped.
template <class T, class Pattern>
PLUCK_ALWAYS_INLINE Byte* fill_wide(Byte* to, Byte* end, [[maybe_unused]] T value,
                                    Pattern pattern) {
#if PLUCK_HAS_VECTORS
  if (end - to < kVectorBytes) return to;
  const Vec<Byte> lanes = vcast<Byte>(splat(pattern));
  vstore(end - kVectorBytes, lanes);
  if constexpr (kSuperscalar) {
    // A store across two cache lines takes twice as long.
    vstore(to, lanes);
    to += (0 - address_of(to)) % kVectorBytes & (0 - sizeof(T));
  }
  const auto store_next = [&]() PLUCK_INLINE_LAMBDA {
    vstore(to, lanes);
    to += kVectorBytes;
    // Otherwise GCC works out each address by a separate instruction.
    if constexpr (!kSuperscalar) keep_in_register(to);
  };
  constexpr std::size_t kGroup = kPreferSize ? 1 : 8;
  const auto vectors = static_cast<std::size_t>(end - to) / kVectorBytes;
  for (std::size_t turns = vectors / kGroup; turns != 0; --turns) {
    PLUCK_UNROLL(8)
    for (std::size_t i = 0; i < kGroup; ++i) store_next();
  }
  PLUCK_NO_UNROLL
  for (std::size_t left = vectors % kGroup; left != 0; --left) store_next();
  return end;
#else
  for (; to != end && bytes_to_word(to) != 0; to += sizeof(T)) store(to, value);
  repeat_step<8>(static_cast<std::size_t>(end - to) / sizeof pattern, [&]() PLUCK_INLINE_LAMBDA {
    store(to, pattern);
    to += sizeof pattern;
    // Or the compiler would call memset.
    keep_in_register(to);
  });
  return to;
#endif
}

template <class T>
PLUCK_ALWAYS_INLINE void fill_run(Byte* to, Byte* end, T value) {
  for (to = fill_wide(to, end, value, pattern_of(value)); to != end;) {
    store(to, value);
    // Or the compiler would call memset.
    keep_in_register(to += sizeof(T));
  }
}

template <class T>
PLUCK_NOINLINE void fill_elements(Byte* to, std::ptrdiff_t count, const Byte* element) {
  fill_run(to, to + count * std::ptrdiff_t{sizeof(T)}, load<T>(element));
}
