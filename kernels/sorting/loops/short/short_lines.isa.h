// See short_lines.h.

#include "kernels/common/keys/key_vectors.isa.h"

using Lane = std::int32_t;
constexpr std::ptrdiff_t kLines = kLanes<Lane>;

// -1 in the lanes where `a` is greater.
inline Vec<Lane> minus_greater(Vec<Lane> a, Vec<Lane> b) { return {vgreater(a, b).raw}; }

// An element's place is the number of those that precede it. `keys` has room for whole vectors.
void rank_keys(std::uint32_t* keys, std::ptrdiff_t count, std::uint32_t* positions) {
  for (std::ptrdiff_t i = 0; i < count; ++i) keys[i] ^= kSignBit<std::uint32_t>;
  const auto key = [keys](std::ptrdiff_t i) { return load<Lane>(keys + i); };
  for (std::ptrdiff_t first = 0; first < count; first += kLines) {
    const Vec<Lane> own = vload<Lane>(keys + first);
    const std::ptrdiff_t end = lesser(first + kLines, count);
    Vec<Lane> place = splat(static_cast<Lane>(first));
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t i = 0; i < first; ++i) place = place + minus_greater(own, splat(key(i)));
    Vec<Lane> distance = iota<Lane>();
    for (std::ptrdiff_t i = first; i < end; ++i, distance = distance - splat<Lane>(1)) {
      const Vec<Lane> other = splat(key(i));
      const Mask<Lane> precedes =
          vgreater(other, own) | (vequal(other, own) & vgreater(distance, splat<Lane>(0)));
      place = place - Vec<Lane>{precedes.raw};
    }
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t i = end; i < count; ++i) place = place - minus_greater(splat(key(i)), own);
    Lane places[kLines];
    vstore(places, place);
    for (std::ptrdiff_t i = first; i < end; ++i) {
      positions[places[i - first]] = static_cast<std::uint32_t>(i);
    }
  }
}

#if PLUCK_NOW_AVX2
#include "kernels/sorting/loops/short/short_lines_avx2.h"
#endif

// Sets `tile[i]` to the keys of element i of kLines lines that start `line_step` apart.
// Inlined, it would push the lists out of their registers.
template <class Bits>
PLUCK_NOINLINE void load_tile(const KeyRun& run, std::ptrdiff_t line_step, Vec<Lane>* tile) {
  const std::ptrdiff_t count = run.count;
  const VectorKeys keys(run.dtype, run.order);
  std::ptrdiff_t i = 0;
  if (sizeof(Bits) == 4 && line_step == 4) {
    for (; i < count; ++i) tile[i] = keys(vload<Lane>(run.at(i)));
    return;
  }
#if PLUCK_NOW_AVX2
  if (sizeof(Bits) == 4 && run.step == 4) i = transpose_keys(run, line_step, keys, tile);
#endif
  const Byte* const first = run.first;
  const std::ptrdiff_t step = run.step;
  for (std::ptrdiff_t rest = i; rest < count; ++rest) {
    PLUCK_UNROLL(8)
    for (std::ptrdiff_t lane = 0; lane < kLines; ++lane) {
      store(reinterpret_cast<Byte*>(tile + rest) + 4 * lane,
            std::uint32_t{load<Bits>(first + rest * step + lane * line_step)});
    }
  }
  for (; i < count; ++i) tile[i] = keys(tile[i] << (32 - 8 * static_cast<int>(sizeof(Bits))));
}

// The best kSize elements so far of each lane's line, best first.
template <int kSize>
struct LaneLists {
  Vec<Lane> keys[kSize];
  Vec<Lane> positions[kSize];

  // Unless `kFull`, the lists hold only `size` entries so far.
  template <bool kFull>
  PLUCK_ALWAYS_INLINE void insert(Vec<Lane> key, Vec<Lane> position, std::ptrdiff_t size) {
    Vec<Lane> passed_key = key;
    Vec<Lane> passed_position = position;
    PLUCK_UNROLL(16)
    for (int slot = 0; slot < kSize; ++slot) {
      Mask<Lane> beaten = vgreater(key, keys[slot]);
      if (!kFull && slot >= size) beaten = vequal(key, key);
      const Vec<Lane> old_key = keys[slot];
      const Vec<Lane> change = (positions[slot] ^ passed_position) & Vec<Lane>{beaten.raw};
      keys[slot] = vmax(old_key, passed_key);
      passed_key = vmin(old_key, key);
      positions[slot] = positions[slot] ^ change;
      passed_position = passed_position ^ change;
    }
  }
};

// Fills in the order of kLines lines.
template <int kSize>
void best_of_lanes(const KeyRun& run, std::ptrdiff_t line_step, GroupOrder& order,
                   std::ptrdiff_t first_line) {
  LaneLists<kSize> lists;
  PLUCK_UNROLL(16)
  for (int slot = 0; slot < kSize; ++slot) {
    lists.keys[slot] = splat<Lane>(INT32_MIN);
    lists.positions[slot] = splat<Lane>(0);
  }
  Vec<Lane> tile[tuning::kLaneTopkTile];
  Vec<Lane> position = splat<Lane>(0);
  for (std::ptrdiff_t from = 0; from < run.count; from += tuning::kLaneTopkTile) {
    const KeyRun part = {run.at(from), run.step, lesser(tuning::kLaneTopkTile, run.count - from),
                         run.dtype, run.order};
    const std::size_t width = dtype_size(run.dtype);
    if (width == 4) load_tile<std::uint32_t>(part, line_step, tile);
    if (width == 2) load_tile<std::uint16_t>(part, line_step, tile);
    if (width == 1) load_tile<std::uint8_t>(part, line_step, tile);
    std::ptrdiff_t i = 0;
    for (; from + i < kSize && i < part.count; ++i, position = position + splat<Lane>(1)) {
      lists.template insert<false>(tile[i], position, i);
    }
    for (; i < part.count; ++i, position = position + splat<Lane>(1)) {
      lists.template insert<true>(tile[i], position, kSize);
    }
  }
  PLUCK_UNROLL(16)
  for (int slot = 0; slot < kSize; ++slot) vstore(order[slot] + first_line, lists.positions[slot]);
}

void best_of_group(KeyRun run, std::ptrdiff_t line_step, std::ptrdiff_t k, GroupOrder& order) {
  const Byte* const first = run.first;
  for (std::ptrdiff_t line = 0; line < kGroup; line += kLines) {
    run.first = first + line * line_step;
    const auto best = k <= 2   ? best_of_lanes<2>
                      : k <= 4 ? best_of_lanes<4>
                      : k <= 6 ? best_of_lanes<6>
                      : k <= 8 ? best_of_lanes<8>
                               : best_of_lanes<tuning::kMostInLanes>;
    best(run, line_step, order, line);
  }
}
