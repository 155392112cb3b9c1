#include "kernels/indexing/loops/indexed_move.h"

#include "kernels/indexing/loops/indexed_move_helium.h"
#include "kernels/layout/loops/copy_bytes.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {
namespace {

// Each of these copies one item of `run` bytes, in the way that suits its size and alignment, and
// moves both pointers past it.
template <class Bits>
struct Scalar {
  static constexpr std::ptrdiff_t kBytes = sizeof(Bits);
  PLUCK_ALWAYS_INLINE static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*run*/) {
    if constexpr (PLUCK_MICROCONTROLLER) {
      store(to, load<Bits>(from));
    } else {
      __builtin_memcpy(to, from, sizeof(Bits));
    }
    to += kBytes;
    from += kBytes;
  }
};

template <int kWords>
struct Words {
  static constexpr std::ptrdiff_t kBytes = std::ptrdiff_t{4} * kWords;
  PLUCK_ALWAYS_INLINE static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*run*/) {
#if defined(PLUCK_USES_HELIUM)
    if constexpr (kWords == 4) {
      baseline::vstore(to, baseline::vload<Byte>(from));
      to += kBytes;
      from += kBytes;
      keep_in_register(to);
      keep_in_register(from);
      return;
    }
#endif
    copy_words<kWords>(to, from);
  }
};

// A multiple of 32 bytes.
struct Blocks {
  static constexpr std::ptrdiff_t kBytes = 0;
  PLUCK_ALWAYS_INLINE static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t run) {
    const Byte* const end = from + run;
    do {
      Words<4>::copy(to, from, 16);
      Words<4>::copy(to, from, 16);
    } while (from != end);
  }
};

struct Bytes {
  static constexpr std::ptrdiff_t kBytes = 0;
  PLUCK_ALWAYS_INLINE static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t run) {
    copy_bytes(to, from, run);
    to += run;
    from += run;
  }
};

// An RGB pixel.
struct ThreeBytes {
  static constexpr std::ptrdiff_t kBytes = 3;
  PLUCK_ALWAYS_INLINE static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*run*/) {
    *to++ = *from++;
    *to++ = *from++;
    *to++ = *from++;
  }
};

// Runs up to this long are copied in line; longer ones pay for the call of a better loop.
constexpr std::ptrdiff_t kLongestInlineRun = 128;

// Returns `choose(Unit())` with the best of the above.
template <class Choose>
PLUCK_ALWAYS_INLINE IndexedKernel with_unit(const IndexedItems& items, Choose choose) {
  const std::ptrdiff_t run = items.run;
  const unsigned misalignment = PLUCK_MICROCONTROLLER ? items.alignment_bits : 0;
  if (run == 1) return choose(Scalar<std::uint8_t>());
  if ((misalignment & 3U) == 0) {
    if (run == 4) return choose(Scalar<std::uint32_t>());
    if (run % 32 == 0 && run <= kLongestInlineRun) return choose(Blocks());
    if (run == 16) return choose(Words<4>());
    if (run == 8) return choose(Words<2>());
    if (run == 12) return choose(Words<3>());
  }
  if (run == 2 && (misalignment & 1U) == 0) return choose(Scalar<std::uint16_t>());
  return run == 3 ? choose(ThreeBytes()) : choose(Bytes());
}

// Moves one item, and leaves `plain` past it.
template <class Unit, bool kWrite>
PLUCK_ALWAYS_INLINE void move(Byte*& plain, Byte* indexed, std::ptrdiff_t run) {
  const Byte* from = kWrite ? plain : indexed;
  Unit::copy(kWrite ? indexed : plain, from, run);
  if constexpr (kWrite) plain = const_cast<Byte*>(from);
}

template <class Unit, class Position, bool kWrite>
void move_any(const IndexedBlock& block) {
  const std::ptrdiff_t run = Unit::kBytes != 0 ? Unit::kBytes : block.run;
  for_each_item<Position>(
      block,
      [&](Byte* plain, Byte* indexed)
          PLUCK_INLINE_LAMBDA { move<Unit, kWrite>(plain, indexed, run); },
      [&](Byte* plain) PLUCK_INLINE_LAMBDA {
        if constexpr (kWrite) return;
        PLUCK_NO_UNROLL
        for (std::ptrdiff_t i = 0; i < run; ++i) {
          // Or the compiler would use unaligned words.
          if constexpr (PLUCK_MICROCONTROLLER && Unit::kBytes > 1) keep_in_register(plain);
          plain[i] = 0;
        }
      });
}

// Packed rows of single elements, with positions of type `Position` that lie `kStep` bytes apart.
// With `kAcross`, the indexed side also moves one element a column (the index picks another axis);
// without, positions count elements of one row.
template <class Unit, class Position, std::ptrdiff_t kStep, bool kWrite, bool kAcross>
void move_packed(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kBytes = Unit::kBytes;
  constexpr int kGroup = kAcross || kStep != sizeof(std::ptrdiff_t) ? 4 : 8;
  const std::ptrdiff_t scale = kAcross ? block.scale : kBytes;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    const auto item = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      Byte* picked =
          indexed + static_cast<std::ptrdiff_t>(load<Position>(index + i * kStep)) * scale;
      if constexpr (kAcross) keep_in_register(picked);
      Byte* own = plain + i * kBytes;
      move<Unit, kWrite>(own, picked + (kAcross ? i * kBytes : 0), kBytes);
    };
    const auto advance = [&](std::ptrdiff_t items) PLUCK_INLINE_LAMBDA {
      plain += items * kBytes;
      index += items * kStep;
      if constexpr (kAcross) indexed += items * kBytes;
      keep_in_register(index);
    };
    const std::ptrdiff_t columns = block.columns.size;
    const Byte* const stop = index + (columns & -kGroup) * kStep;
    while (index != stop) {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kGroup; ++i) item(i);
      advance(kGroup);
    }
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t left = columns & (kGroup - 1); left != 0; --left) {
      item(0);
      advance(1);
    }
  });
}

// Reads one position or a pair, and moves past it.
template <class Position, bool kPairs>
PLUCK_ALWAYS_INLINE void next_positions(const Byte*& index, std::ptrdiff_t& first,
                                        std::ptrdiff_t& second) {
#if PLUCK_MICROCONTROLLER && !PLUCK_THUMB1
  if constexpr (kPairs && sizeof(Position) == 4) {
    // Compilers spend a second instruction on the pointer.
    __asm__("ldrd %0, %1, [%2], #8" : "=&r"(first), "=&r"(second), "+r"(index) : : "memory");
    return;
  }
#endif
  first = static_cast<std::ptrdiff_t>(load<Position>(index));
  if constexpr (kPairs) {
    second = static_cast<std::ptrdiff_t>(load<Position>(index + sizeof(Position)));
  }
  index += sizeof(Position) * (kPairs ? 2 : 1);
}

// Packed rows of longer items, with one position each or a pair.
template <class Unit, class Position, bool kWrite, bool kPairs>
void move_in_line(const IndexedBlock& block) {
  const std::ptrdiff_t run = Unit::kBytes != 0 ? Unit::kBytes : block.run;
  const std::ptrdiff_t scale = block.scale;
  const std::ptrdiff_t second_scale = kPairs ? block.second_scale : 0;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    // Helium counts loops for free, while Thumb-1 has no register left for a counter.
    auto left = static_cast<std::size_t>(block.columns.size);
    const Byte* const end = index + left * sizeof(Position) * (kPairs ? 2 : 1);
    do {
      std::ptrdiff_t first = 0;
      std::ptrdiff_t second = 0;
      next_positions<Position, kPairs>(index, first, second);
      Byte* picked = indexed + first * scale;
      if constexpr (kPairs) keep_in_register(picked);
      move<Unit, kWrite>(plain, picked + second * second_scale, run);
    } while (PLUCK_THUMB1 ? index != end : --left != 0);
  });
}

// Packed rows of long items. The hardware cannot guess where the coming ones start.
template <class Position, bool kWrite>
void move_prefetching(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kItemsAhead = 2;
  constexpr std::ptrdiff_t kCacheLine = 64;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    const auto item = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      const auto position = load<Position>(index + i * std::ptrdiff_t{sizeof(Position)});
      return indexed + static_cast<std::ptrdiff_t>(position) * block.scale;
    };
    for (std::ptrdiff_t i = 0; i < block.columns.size; ++i) {
      const Byte* const coming = item(lesser(i + kItemsAhead, block.columns.size - 1));
      __builtin_prefetch(coming, kWrite ? 1 : 0);
      __builtin_prefetch(coming + kCacheLine, kWrite ? 1 : 0);
      move<Bytes, kWrite>(plain, item(i), block.run);
    }
  });
}

template <class Unit, bool kWrite, bool kAcross>
PLUCK_ALWAYS_INLINE IndexedKernel choose_packed(std::size_t index_bytes) {
  if (index_bytes == 4) return move_packed<Unit, std::uint32_t, 4, kWrite, kAcross>;
  // Other widths of position go through a tile, unless they are common here.
  if constexpr (kWideRegisters || (!kAcross && kHasWidth<8, kBuiltIndices>)) {
    if (index_bytes == 8) return move_packed<Unit, std::ptrdiff_t, 8, kWrite, kAcross>;
  }
  if constexpr (!kWrite && kHasWidth<2, kBuiltIndices>) {
    if (index_bytes == 2) return move_packed<Unit, std::uint16_t, 2, kWrite, kAcross>;
  }
  if constexpr (!kWrite && !kAcross && kHasWidth<1, kBuiltIndices>) {
    if (index_bytes == 1) return move_packed<Unit, std::uint8_t, 1, kWrite, kAcross>;
  }
  return nullptr;
}

template <class Unit, bool kWrite>
PLUCK_ALWAYS_INLINE IndexedKernel choose_for_unit(const IndexedItems& items, const Loop& columns) {
  constexpr std::ptrdiff_t kBytes = Unit::kBytes;
  const std::ptrdiff_t step = columns.step[kIndexed];
  const bool is_packed = has_packed_rows(items, columns);
  if constexpr (kBytes == 1 || kBytes == 2 || kBytes == 4 || (kWideRegisters && kBytes == 8)) {
#if defined(PLUCK_USES_HELIUM)
    if (items.wrap != 0 && items.index_bytes == 4 && columns.step[kIndex] == 4 &&
        columns.step[kPlain] == kBytes) {
      return move_lanes<kBytes, 4, kWrite, true, true>;
    }
    if (is_packed && columns.size >= 2) {
      return choose_lanes<kBytes, kWrite>(items.index_bytes, step);
    }
#else
    if (is_packed && step == 0 && items.scale == kBytes) {
      return choose_packed<Unit, kWrite, false>(items.index_bytes);
    }
    if (is_packed && step == kBytes) return choose_packed<Unit, kWrite, true>(items.index_bytes);
#endif
  } else if constexpr (std::is_same_v<Unit, Blocks>) {
    if (is_packed && step == 0 && items.index_bytes == sizeof(std::ptrdiff_t)) {
      return move_in_line<Unit, std::ptrdiff_t, kWrite, false>;
    }
  } else if constexpr (std::is_same_v<Unit, Bytes> && !PLUCK_MICROCONTROLLER) {
    if (is_packed && step == 0 && items.run > kLongestInlineRun) {
      if (items.index_bytes == 4) return move_prefetching<std::uint32_t, kWrite>;
      if (items.index_bytes == 8) return move_prefetching<std::uint64_t, kWrite>;
    }
  }
  if (items.index_bytes >= sizeof(std::ptrdiff_t)) return move_any<Unit, std::ptrdiff_t, kWrite>;
  if constexpr (kWideRegisters) {
    if (items.index_bytes == 4) return move_any<Unit, std::uint32_t, kWrite>;
  }
  return nullptr;
}

template <bool kWrite>
PLUCK_ALWAYS_INLINE IndexedKernel choose(const IndexedItems& items, const Loop& columns) {
  if constexpr (kPreferSize) {
    return move_any<Bytes, std::ptrdiff_t, kWrite>;
  } else {
    return with_unit(items, [&](auto unit) PLUCK_INLINE_LAMBDA {
      return choose_for_unit<decltype(unit), kWrite>(items, columns);
    });
  }
}

template <bool kWrite>
PLUCK_ALWAYS_INLINE IndexedKernel choose_for_pairs(const IndexedItems& items, const Loop& columns) {
  if (columns.step[kIndex] != 2 * items.index_bytes || columns.step[kPlain] != items.run ||
      columns.step[kIndexed] != 0) {
    return nullptr;
  }
  return with_unit(items, [&](auto unit) PLUCK_INLINE_LAMBDA -> IndexedKernel {
    if (items.index_bytes == 4) return move_in_line<decltype(unit), std::uint32_t, kWrite, true>;
    if (items.index_bytes == 8) return move_in_line<decltype(unit), std::uint64_t, kWrite, true>;
    return nullptr;
  });
}

}  // namespace

IndexedKernel choose_reader(const IndexedItems& items, const Loop& columns) {
  return choose<false>(items, columns);
}

IndexedKernel choose_writer(const IndexedItems& items, const Loop& columns) {
  return choose<true>(items, columns);
}

IndexedKernel choose_pair_reader(const IndexedItems& items, const Loop& columns) {
  return choose_for_pairs<false>(items, columns);
}

IndexedKernel choose_pair_writer(const IndexedItems& items, const Loop& columns) {
  return choose_for_pairs<true>(items, columns);
}

}  // namespace pluck::detail
