// SPDX-License-Identifier: Apache-2.0
// The searches of search_table.cpp, one in each lane. The including file defines Lanes, kCanGather,
// kSearchVectors, load_widened, gather_widened, kFirstLevels and pick.

inline Lanes every(std::ptrdiff_t value) { return splat(static_cast<std::int32_t>(value)); }

// `TableComparison`, and the search's progress, for a vector of values.
template <class T>
struct LaneSearch {
  Lanes mask, bound, below;

  void start(const TableComparison<T>& comparison, Lanes value) {
    const Lanes greatest = every(TableComparison<T>::kGreatest);
    mask = every(comparison.flip);
    if (comparison.infinity != 0) {
      const Lanes magnitude = value & greatest;
      value.raw = magnitude.raw == 0 ? every(comparison.right ? 0 : TableComparison<T>::kLeast).raw
                                     : value.raw;
      value.raw = magnitude.raw > every(comparison.infinity).raw ? greatest.raw : value.raw;
      mask = (value >> 31) & greatest;
    }
    bound = (value ^ mask) + every(comparison.right ? 1 : 0);
    below = every(0);
  }

  // Gives -1 in the lanes whose entry lies below their value, and 0 in the others.
  Lanes probe(Lanes entry, std::ptrdiff_t jump) {
    const Lanes is_below{bound.raw > (entry ^ mask).raw};
    below = below + (is_below & every(jump));
    return is_below;
  }

  Lanes result(const TableComparison<T>& comparison, std::ptrdiff_t length) const {
    if (!comparison.right) return below;
    const Lanes wrapped = every(TableComparison<T>::kGreatest) + every(1);
    return {bound.raw == wrapped.raw ? every(length).raw : below.raw};
  }
};

// The first probes of a search, which meet so few entries that they need no gather.
template <class T>
class FirstProbes {
 public:
  explicit FirstProbes(const TableSearch& search)
      : widest_(widest_stride(search.length)), first_jump_(search.length - widest_ + 1) {
    for (int level = 0; level < kFirstLevels && widest_ >> level != 0; ++level) {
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
  std::ptrdiff_t next_stride() const { return widest_ >> kFirstLevels; }

  PLUCK_ALWAYS_INLINE void run(LaneSearch<T>& lanes) const {
    Lanes path = every(0);
    PLUCK_UNROLL(8)
    for (int level = 0; level < kFirstLevels; ++level) {
      if (level != 0 && widest_ >> level == 0) break;
      path =
          path + path - lanes.probe(pick(entries_ + (1 << level), 1 << level, path), jump(level));
    }
  }

 private:
  std::ptrdiff_t jump(int level) const { return level == 0 ? first_jump_ : widest_ >> level; }

  std::ptrdiff_t widest_;
  std::ptrdiff_t first_jump_;
  // A heap: the outcomes of the earlier probes, as bits, choose among the entries of a level.
  std::int32_t entries_[1 << kFirstLevels] = {};
};

// Returns how many values it did, from the first.
template <class T>
std::ptrdiff_t search_by_gathers(const TableSearch& search, const TableComparison<T> comparison) {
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
      with_width<kBuiltIndices>(search.out_width, [&, step = search.out_step](auto bits) {
        PLUCK_UNROLL(4)
        for (std::ptrdiff_t i = 0; i < kGroup; ++i) {
          store(out + i * step, static_cast<decltype(bits)>(counts[i]));
        }
      });
    }
    gather_barrier();
    return next;
  } else {
    return 0;
  }
}
