#include "kernels/micro/indexed_move.h"

#include "kernels/micro/copy_bytes.h"
#include "kernels/micro/element_bits.h"
#include "kernels/micro/indexed_move_helium.h"

namespace pluck::detail {
namespace {

// Each of these copies one item of `run` bytes, in the way that suits its size and alignment.
template <class Bits>
struct Scalar {
  static constexpr std::ptrdiff_t kBytes = sizeof(Bits);
  PLUCK_ALWAYS_INLINE static void copy(Byte* to, const Byte* from, std::ptrdiff_t /*run*/) {
    if constexpr (PLUCK_MICROCONTROLLER) {
      store(to, load<Bits>(from));
    } else {
      __builtin_memcpy(to, from, sizeof(Bits));
    }
  }
};

template <int kWords>
struct Words {
  static constexpr std::ptrdiff_t kBytes = 4 * kWords;
  PLUCK_ALWAYS_INLINE static void copy(Byte* to, const Byte* from, std::ptrdiff_t /*run*/) {
#if defined(PLUCK_ISA_HELIUM)
    if constexpr (kWords == 4) return baseline::vstore(to, baseline::vload<Byte>(from));
#endif
    if constexpr (PLUCK_MICROCONTROLLER) {
      copy_words<kWords>(to, from);
    } else {
      __builtin_memcpy(to, from, kBytes);
    }
  }
};

// A multiple of 16 bytes.
struct Blocks {
  static constexpr std::ptrdiff_t kBytes = 0;
  PLUCK_ALWAYS_INLINE static void copy(Byte* to, const Byte* from, std::ptrdiff_t run) {
    const Byte* const end = from + run;
    PLUCK_NO_UNROLL
    do {
      Words<4>::copy(to, from, 16);
      to += 16;
      from += 16;
      keep_in_register(from);
    } while (from != end);
  }
};

struct Bytes {
  static constexpr std::ptrdiff_t kBytes = 0;
  PLUCK_ALWAYS_INLINE static void copy(Byte* to, const Byte* from, std::ptrdiff_t run) {
    // Pixels of three bytes are common, and a call would cost more than they do.
    if (!kPreferSize && run == 3) {
      to[0] = from[0];
      to[1] = from[1];
      to[2] = from[2];
    } else {
      copy_bytes(to, from, run);
    }
  }
};

// Runs up to this long are copied in line; longer ones pay for the call of a better loop.
constexpr std::ptrdiff_t kLongestInlineRun = 128;

// Calls `visit(Unit())` with the best of the above for a block.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_unit(const IndexedBlock& block, std::ptrdiff_t second_scale,
                                   Visit visit) {
  const std::ptrdiff_t run = block.run;
  if (run == 1) return visit(Scalar<std::uint8_t>());
  // Elements are aligned for their own width; several together may not be for theirs.
  std::size_t misalignment = 0;
  constexpr DtypeSet kNarrow = dtypes_of_width(1) | dtypes_of_width(2);
  if (PLUCK_MICROCONTROLLER && (bit_of(block.dtype) & kNarrow) != 0) {
    misalignment =
        address_of(block.plain) | address_of(block.indexed) |
        static_cast<std::size_t>(block.scale | second_scale | block.columns.step[kPlain] |
                                 block.columns.step[kIndexed] | block.rows.step[kPlain] |
                                 block.rows.step[kIndexed]);
  }
  if ((misalignment & 3U) == 0) {
    if (run == 4) return visit(Scalar<std::uint32_t>());
    if (run == 8) return visit(Words<2>());
    if (run == 16) return visit(Words<4>());
    if (run % 16 == 0 && run <= kLongestInlineRun) return visit(Blocks());
  }
  if (run == 2 && (misalignment & 1U) == 0) return visit(Scalar<std::uint16_t>());
  visit(Bytes());
}

template <class Unit, bool kWrite>
PLUCK_ALWAYS_INLINE void move(Byte* plain, Byte* indexed, std::ptrdiff_t run) {
  Unit::copy(kWrite ? indexed : plain, kWrite ? plain : indexed, run);
}

template <class Unit, class Position, bool kWrite>
PLUCK_NOINLINE void move_any(const IndexedBlock& block) {
  const std::ptrdiff_t run = Unit::kBytes != 0 ? Unit::kBytes : block.run;
  for_each_item<Position>(
      block,
      [&](Byte* plain, Byte* indexed)
          PLUCK_INLINE_LAMBDA { move<Unit, kWrite>(plain, indexed, run); },
      [&](Byte* plain) PLUCK_INLINE_LAMBDA {
        if constexpr (kWrite) return;
        if constexpr (Unit::kBytes != 0) {
          constexpr std::uint32_t kZeros[4] = {};
          Unit::copy(plain, reinterpret_cast<const Byte*>(kZeros), run);
        } else {
          __builtin_memset(plain, 0, static_cast<std::size_t>(run));
        }
      });
}

// Packed rows of single elements, in whole groups. With `kAcross`, the indexed side also moves one
// element a column (the index picks another axis); without, positions count elements of one row.
template <class Unit, class Position, bool kWrite, bool kAcross>
PLUCK_NOINLINE void move_packed(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kBytes = Unit::kBytes;
  constexpr std::ptrdiff_t kIndexBytes = sizeof(Position);
  constexpr int kGroup = kAcross ? 4 : 8;
  const std::ptrdiff_t scale = kAcross ? block.scale : kBytes;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    const auto item = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      Byte* picked = indexed + load<Position>(index + i * kIndexBytes) * scale;
      if constexpr (kAcross) keep_in_register(picked);
      move<Unit, kWrite>(plain + i * kBytes, picked + (kAcross ? i * kBytes : 0), kBytes);
    };
    const auto advance = [&](std::ptrdiff_t items) PLUCK_INLINE_LAMBDA {
      plain += items * kBytes;
      index += items * kIndexBytes;
      if constexpr (kAcross) indexed += items * kBytes;
      keep_in_register(index);
    };
    const Byte* const stop = index + (block.columns.size & -kGroup) * kIndexBytes;
    do {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kGroup; ++i) item(i);
      advance(kGroup);
    } while (index != stop);
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t left = block.columns.size & (kGroup - 1); left != 0; --left) {
      item(0);
      advance(1);
    }
  });
}

template <class Unit, class Position, bool kWrite>
PLUCK_ALWAYS_INLINE void move_units(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kBytes = Unit::kBytes;
  if constexpr (kBytes != 0 && kBytes <= std::ptrdiff_t{sizeof(void*)}) {
#if defined(PLUCK_ISA_HELIUM)
    if (block.columns.size >= 4 && has_packed_rows(block, 4))
      return move_lanes<kBytes, kWrite>(block);
#else
    if (block.columns.size >= 8 && has_packed_rows(block, sizeof(Position))) {
      const std::ptrdiff_t step = block.columns.step[kIndexed];
      if (step == 0 && block.scale == kBytes)
        return move_packed<Unit, Position, kWrite, false>(block);
      if (step == kBytes) return move_packed<Unit, Position, kWrite, true>(block);
    }
#endif
  }
  move_any<Unit, Position, kWrite>(block);
}

template <class Unit, class Position, bool kWrite>
PLUCK_NOINLINE void move_by_pairs(const IndexedBlock& block) {
  const std::ptrdiff_t run = Unit::kBytes != 0 ? Unit::kBytes : block.run;
  const std::ptrdiff_t scale = block.scale;
  const std::ptrdiff_t second_scale = block.second_scale;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t left = block.columns.size; left != 0; --left) {
      Byte* picked = indexed + load<Position>(index) * scale;
      keep_in_register(picked);
      move<Unit, kWrite>(plain, picked + load<Position>(index + sizeof(Position)) * second_scale,
                         run);
      plain += run;
      index += 2 * sizeof(Position);
    }
  });
}

// Calls `visit(Unit(), Position())`.
template <class Visit>
PLUCK_ALWAYS_INLINE void with_types(const IndexedBlock& block, std::ptrdiff_t second_scale,
                                    Visit visit) {
  with_unit(block, second_scale, [&](auto unit) PLUCK_INLINE_LAMBDA {
    if constexpr (kWideRegisters) {
      if (!block.narrow_positions) return visit(unit, std::int64_t{});
    }
    visit(unit, std::int32_t{});
  });
}

template <bool kWrite>
PLUCK_ALWAYS_INLINE void move_items(const IndexedBlock& block) {
  if constexpr (kPreferSize) {
    move_any<Bytes, std::ptrdiff_t, kWrite>(block);
  } else {
    with_types(block, 0, [&](auto unit, auto position) PLUCK_INLINE_LAMBDA {
      move_units<decltype(unit), decltype(position), kWrite>(block);
    });
  }
}

template <bool kWrite>
PLUCK_ALWAYS_INLINE void move_items_by_pairs(const IndexedBlock& block) {
  with_types(block, block.second_scale, [&](auto unit, auto position) PLUCK_INLINE_LAMBDA {
    move_by_pairs<decltype(unit), decltype(position), kWrite>(block);
  });
}

}  // namespace

void read_items(const IndexedBlock& block) { move_items<false>(block); }
void write_items(const IndexedBlock& block) { move_items<true>(block); }
void read_items_by_pairs(const IndexedBlock& block) { move_items_by_pairs<false>(block); }
void write_items_by_pairs(const IndexedBlock& block) { move_items_by_pairs<true>(block); }

}  // namespace pluck::detail
