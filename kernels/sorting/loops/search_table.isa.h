// The searches of search_table.cpp, one in each lane, where there are gathers: Helium and AVX2.

#if defined(PLUCK_USES_HELIUM) || PLUCK_NOW_AVX2

using Lanes = Vec<std::int32_t>;

#if PLUCK_NOW_AVX2
// AVX2 gathers only whole lanes. They are slow to finish, so several run at once.
template <class T>
inline constexpr bool kCanGather = sizeof(T) == 4;
inline constexpr int kSearchVectors = 4;

template <class T>
PLUCK_ALWAYS_INLINE Lanes load_widened(const Byte* from) {
  return vload<std::int32_t>(from);
}

template <class T>
PLUCK_ALWAYS_INLINE Lanes gather_widened(const Byte* base, Lanes indices) {
  // A gather waits for its destination's old value, which GCC clears only if the mask is unknown.
  __m256i all = _mm256_set1_epi32(-1);
  __asm__("" : "+x"(all));
  return from_native<std::int32_t>(_mm256_mask_i32gather_epi32(
      _mm256_setzero_si256(), reinterpret_cast<const int*>(base), native(indices), all, 4));
}
#else
template <class T>
inline constexpr bool kCanGather = sizeof(T) <= 4;
inline constexpr int kSearchVectors = 1;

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
  if constexpr (sizeof(T) == 1) {
    return from_native<std::int32_t>(vldrbq_gather_offset_s32(base, at));
  }
  if constexpr (sizeof(T) == 2) {
    return from_native<std::int32_t>(vldrhq_gather_shifted_offset_s32(base, at));
  }
  if constexpr (sizeof(T) == 4) {
    return from_native<std::int32_t>(vldrwq_gather_shifted_offset_s32(base, at));
  }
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

  // Gives -1 in the lanes whose entry lies below their value, and 0 in the others.
  PLUCK_ALWAYS_INLINE Lanes probe(Lanes entry, std::ptrdiff_t jump) {
    const Lanes is_below{bound.raw > (entry ^ mask).raw};
    below = below + (is_below & every(jump));
    return is_below;
  }

  PLUCK_ALWAYS_INLINE Lanes result(const Comparison<T>& comparison, std::ptrdiff_t length) const {
    if (!comparison.right) return below;
    const Lanes wrapped = every(Comparison<T>::kGreatest) + every(1);
    return {bound.raw == wrapped.raw ? every(length).raw : below.raw};
  }
};

// The first probes of a search, which meet so few entries that they need no gather.
template <class T>
class FirstProbes {
 public:
  PLUCK_ALWAYS_INLINE explicit FirstProbes(const TableSearch& search)
      : widest_(widest_stride(search.length)), first_jump_(search.length - widest_ + 1) {
    for (int level = 0; level < kLevels && widest_ >> level != 0; ++level) {
      for (int path = 0; path < 1 << level; ++path) {
        std::ptrdiff_t below = 0;
        for (int earlier = 0; earlier < level; ++earlier) {
          below += jump(earlier) * (path >> (level - 1 - earlier) & 1);
        }
        entries_[(1 << level) + path] =
            load<T>(search.table + (below + jump(level) - 1) * search.table_step);
      }
    }
  }

  // The stride of the first probe that is left, or 0.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t next_stride() const { return widest_ >> kLevels; }

  PLUCK_ALWAYS_INLINE void run(LaneSearch<T>& lanes) const {
    [[maybe_unused]] Lanes path = every(0) - lanes.probe(every(entries_[1]), first_jump_);
#if PLUCK_NOW_AVX2
    PLUCK_UNROLL(8)
    for (int level = 1; level < kLevels; ++level) {
      if (widest_ >> level == 0) break;
      Lanes entry = pick(1 << level, path);
      PLUCK_UNROLL(4)
      for (int from = 8; from < 1 << level; from += 8) {
        entry = vselect(vgreater(path, every(from - 1)), pick((1 << level) + from, path), entry);
      }
      path = path + path - lanes.probe(entry, widest_ >> level);
    }
#endif
  }

 private:
  static constexpr int kLevels = PLUCK_NOW_AVX2 ? 6 : 1;

  PLUCK_ALWAYS_INLINE std::ptrdiff_t jump(int level) const {
    return level == 0 ? first_jump_ : widest_ >> level;
  }

#if PLUCK_NOW_AVX2
  // One of eight entries, by the low three bits of each lane.
  PLUCK_ALWAYS_INLINE Lanes pick(int first, Lanes path) const {
    return from_native<std::int32_t>(
        _mm256_permutevar8x32_epi32(native(vload<std::int32_t>(entries_ + first)), native(path)));
  }
#endif

  std::ptrdiff_t widest_;
  std::ptrdiff_t first_jump_;
  // A heap: the outcomes of the earlier probes, as bits, choose among the entries of a level.
  std::int32_t entries_[1 << kLevels] = {};
};

template <class Index>
PLUCK_ALWAYS_INLINE void store_counts(const std::int32_t* counts, std::ptrdiff_t count, Byte* out,
                                      std::ptrdiff_t step) {
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t i = 0; i < count; ++i) store(out + i * step, static_cast<Index>(counts[i]));
}

// Returns how many values it did, from the first.
template <class T>
std::ptrdiff_t search_by_gathers(const TableSearch& search, const Comparison<T> comparison) {
  if constexpr (kCanGather<T>) {
    constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(T));
    constexpr std::ptrdiff_t kEach = kLanes<std::int32_t>;
    constexpr std::ptrdiff_t kGroup = kSearchVectors * kEach;
    if (search.table_step != kWidth || search.value_step != kWidth || search.count < kGroup ||
        search.length >> 30 != 0) {
      return 0;
    }
    const FirstProbes<T> first_probes(search);
    std::ptrdiff_t next = 0;
    gather_barrier();
    for (; search.count - next >= kGroup; next += kGroup) {
      LaneSearch<T> lanes[kSearchVectors];
      PLUCK_UNROLL(4)
      for (int v = 0; v < kSearchVectors; ++v) {
        lanes[v].start(comparison, load_widened<T>(search.values + (next + v * kEach) * kWidth));
        first_probes.run(lanes[v]);
      }
      for (std::ptrdiff_t stride = first_probes.next_stride(); stride != 0; stride >>= 1) {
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
    gather_barrier();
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
