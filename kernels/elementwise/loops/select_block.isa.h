// Selects whole vectors. Elements of 8 bytes take two lanes each.

template <class T>
using LaneOf = std::conditional_t<sizeof(T) == 8, std::uint32_t, T>;

// The mask bytes for one vector of T: a lane is zero exactly if its element's byte is.
template <class T>
PLUCK_ALWAYS_INLINE Vec<LaneOf<T>> spread_mask(const Byte* mask) {
  using Lane = LaneOf<T>;
  if constexpr (sizeof(T) == 1) {
    return vload<Lane>(mask);
  } else {
#if defined(PLUCK_USES_HELIUM)
    if constexpr (sizeof(T) == 2) return from_native<Lane>(vldrbq_u16(mask));
    if constexpr (sizeof(T) == 4) return from_native<Lane>(vldrbq_u32(mask));
    if constexpr (sizeof(T) == 8) {
      return {typename Vec<Lane>::Raw{mask[0], mask[0], mask[1], mask[1]}};
    }
#elif PLUCK_NOW_AVX2
    if constexpr (sizeof(T) == 2) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(mask));
      return from_native<Lane>(_mm256_cvtepu8_epi16(bytes));
    }
    std::int64_t bits = 0;
    __builtin_memcpy(&bits, mask, lesser<std::size_t>(kLanes<T>, sizeof bits));
    const __m128i bytes = _mm_set_epi64x(0, bits);
    return from_native<Lane>(
        _mm256_cvtepu8_epi32(sizeof(T) == 4 ? bytes : _mm_unpacklo_epi8(bytes, bytes)));
#else
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, mask, kLanes<T>);
    auto bytes = vcast<std::uint8_t>(Vec<std::uint64_t>{{bits, 0}});
    PLUCK_UNROLL(3)
    for (std::size_t copies = 1; copies < sizeof(T); copies *= 2) {
#if defined(PLUCK_USES_NEON)
      const auto raw = native<uint8x16_t>(bytes);
      bytes = from_native<std::uint8_t>(vzipq_u8(raw, raw).val[0]);
#else
      bytes = from_native<std::uint8_t>(_mm_unpacklo_epi8(native(bytes), native(bytes)));
#endif
    }
    return vcast<Lane>(bytes);
#endif
  }
}

// Does the whole vectors of a contiguous line, in which either choice may be one repeated element,
// and returns how many elements that was.
template <class T>
PLUCK_NOINLINE std::ptrdiff_t select_vectors(const SelectPointers& line, const SelectAxis& axis) {
  using Lane = LaneOf<T>;
  Byte* out = line.out;
  const Byte* mask = line.mask;
  const Byte* yes = line.yes;
  const Byte* no = line.no;
  const std::ptrdiff_t yes_step = axis.steps.yes * kLanes<T>;
  const std::ptrdiff_t no_step = axis.steps.no * kLanes<T>;
  // A repeated element is read from a vector of its copies, so that one loop serves all cases.
  alignas(T) Byte copies[2][kVectorBytes];
  if (yes_step == 0) vstore(copies[0], vcast<Lane>(splat(load<T>(yes)))), yes = copies[0];
  if (no_step == 0) vstore(copies[1], vcast<Lane>(splat(load<T>(no)))), no = copies[1];
  const std::size_t vectors = static_cast<std::size_t>(axis.size) / kLanes<T>;
  for (std::size_t turns = vectors; turns != 0; --turns) {
    const auto is_clear = vequal(spread_mask<T>(mask), splat<Lane>(0));
    vstore(out, vselect(is_clear, vload<Lane>(no), vload<Lane>(yes)));
    out += kVectorBytes;
    mask += kLanes<T>;
    yes += yes_step;
    no += no_step;
  }
  return static_cast<std::ptrdiff_t>(vectors) * kLanes<T>;
}
