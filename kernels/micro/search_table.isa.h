// The searches of search_table.cpp, one in each lane, where there are gathers: Helium and AVX2.

#if defined(PLUCK_ISA_HELIUM) || PLUCK_NOW_AVX2

using Lanes = Vec<std::int32_t>;

#if PLUCK_NOW_AVX2
// AVX2 gathers only whole lanes. They are slow to finish, so several run at once.
template <class T>
inline constexpr bool kCanGather = sizeof(T) == 4;
inline constexpr int kSearchVectors = 4;

inline void fence_gathers() {}

template <class T>
PLUCK_ALWAYS_INLINE Lanes load_widened(const Byte* from) {
  return vload<std::int32_t>(from);
}

template <class T>
PLUCK_ALWAYS_INLINE Lanes gather_widened(const Byte* base, Lanes indices) {
  return from_native<std::int32_t>(
      _mm256_i32gather_epi32(reinterpret_cast<const int*>(base), native(indices), 4));
}
#else
template <class T>
inline constexpr bool kCanGather = sizeof(T) <= 4;
inline constexpr int kSearchVectors = 1;

PLUCK_ALWAYS_INLINE void fence_gathers() { gather_barrier(); }

template <class T>
PLUCK_ALWAYS_INLINE Lanes load_widened(const Byte* from) {
  const T* const base = reinterpret_cast<const T*>(from);
  if constexpr (sizeof(T) == 1) return from_native<std::int32_t>(vldrbq_s32(base));
  if constexpr (sizeof(T) == 2) return from_native<std::int32_t>(vldrhq_s32(base));
  if constexpr (sizeof(T) == 4) return from_native<std::int32_t>(vldrwq_s32(base));
}

template <class T>
PLUCK_ALWAYS_INLINE Lanes gather_widened(const Byte* from, Lanes indices) {
  const T* const base = reinterpret_cast<const T*>(from);
  const uint32x4_t at = native(vcast<std::uint32_t>(indices));
  if constexpr (sizeof(T) == 1)
    return from_native<std::int32_t>(vldrbq_gather_offset_s32(base, at));
  if constexpr (sizeof(T) == 2)
    return from_native<std::int32_t>(vldrhq_gather_shifted_offset_s32(base, at));
  if constexpr (sizeof(T) == 4)
    return from_native<std::int32_t>(vldrwq_gather_shifted_offset_s32(base, at));
}
#endif

PLUCK_ALWAYS_INLINE Lanes every(std::ptrdiff_t value) {
  return splat(static_cast<std::int32_t>(value));
}

// `Comparison`, and the search's progress, for a vector of values.
template <class T>
struct LaneSearch {
  Lanes mask, bound, below;

  PLUCK_ALWAYS_INLINE void start(const Comparison<T>& comparison, Lanes value) {
    const Lanes greatest = every(Comparison<T>::kGreatest);
    mask = every(comparison.flip);
    if (comparison.infinity != 0) {
      const Lanes magnitude = value & greatest;
      value.raw =
          magnitude.raw == 0 ? every(comparison.right ? 0 : Comparison<T>::kLeast).raw : value.raw;
      value.raw = magnitude.raw > every(comparison.infinity).raw ? greatest.raw : value.raw;
      mask = (value >> 31) & greatest;
    }
    bound = (value ^ mask) + every(comparison.right ? 1 : 0);
    below = every(0);
  }

  PLUCK_ALWAYS_INLINE void probe(Lanes entry, std::ptrdiff_t jump) {
    below = below + (Lanes{bound.raw > (entry ^ mask).raw} & every(jump));
  }

  PLUCK_ALWAYS_INLINE Lanes result(const Comparison<T>& comparison, std::ptrdiff_t length) const {
    if (!comparison.right) return below;
    const Lanes wrapped = every(Comparison<T>::kGreatest) + every(1);
    return {bound.raw == wrapped.raw ? every(length).raw : below.raw};
  }
};

template <class Index>
PLUCK_ALWAYS_INLINE void store_counts(const std::int32_t* counts, std::ptrdiff_t count, Byte* out,
                                      std::ptrdiff_t step) {
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t i = 0; i < count; ++i) store(out + i * step, static_cast<Index>(counts[i]));
}

// Returns how many values it did, from the first.
template <class T>
std::ptrdiff_t search_by_gathers(const TableSearch& given, const Comparison<T> comparison) {
  if constexpr (kCanGather<T>) {
    constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(T));
    constexpr std::ptrdiff_t kEach = kLanes<std::int32_t>;
    constexpr std::ptrdiff_t kGroup = kSearchVectors * kEach;
    const TableSearch search = given;
    if (search.value_step != kWidth || search.length >> 30 != 0) return 0;
    const std::ptrdiff_t widest = widest_stride(search.length);
    const T first = load<T>(search.table + (search.length - widest) * kWidth);
    std::ptrdiff_t next = 0;
    fence_gathers();
    for (; search.count - next >= kGroup; next += kGroup) {
      LaneSearch<T> lanes[kSearchVectors];
      PLUCK_UNROLL(4)
      for (int v = 0; v < kSearchVectors; ++v) {
        lanes[v].start(comparison, load_widened<T>(search.values + (next + v * kEach) * kWidth));
        lanes[v].probe(every(first), search.length - widest + 1);
      }
      for (std::ptrdiff_t stride = widest >> 1; stride != 0; stride >>= 1) {
        PLUCK_UNROLL(4)
        for (int v = 0; v < kSearchVectors; ++v) {
          lanes[v].probe(gather_widened<T>(search.table + (stride - 1) * kWidth, lanes[v].below),
                         stride);
        }
      }
      Byte* const out = search.out + next * search.out_step;
      const bool is_direct = search.out_width == 4 && search.out_step == 4;
      std::int32_t counts[kGroup];
      PLUCK_UNROLL(4)
      for (int v = 0; v < kSearchVectors; ++v) {
        vstore((is_direct ? out : reinterpret_cast<Byte*>(counts)) + v * kVectorBytes,
               lanes[v].result(comparison, search.length));
      }
      if (is_direct) continue;
      if (search.out_width == 8) store_counts<std::uint64_t>(counts, kGroup, out, search.out_step);
      if (search.out_width == 4) store_counts<std::uint32_t>(counts, kGroup, out, search.out_step);
      if (search.out_width == 2) store_counts<std::uint16_t>(counts, kGroup, out, search.out_step);
      if (search.out_width == 1) store_counts<std::uint8_t>(counts, kGroup, out, search.out_step);
    }
    fence_gathers();
    return next;
  } else {
    return 0;
  }
}

#else

template <class T>
std::ptrdiff_t search_by_gathers(const TableSearch& /*search*/,
                                 const Comparison<T> /*comparison*/) {
  return 0;
}

#endif
