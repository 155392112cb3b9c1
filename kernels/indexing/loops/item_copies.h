// SPDX-License-Identifier: Apache-2.0
// Ways to copy one picked item. Each `copy` moves both pointers past it. `kBytes` is 0 where the
// size is only known at run time.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/tuning.h"
#include "kernels/indexing/loops/indexed_block.h"
#include "kernels/layout/loops/copy_bytes.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/item_copies_helium.h"
#endif

namespace pluck::detail {

inline constexpr bool kCopiesByteVectors = Isa::PLUCK_BASELINE_ISA == Isa::helium;

// Superscalar cores all take unaligned addresses. The others may trap.
inline constexpr bool kCopiesUnaligned = kSuperscalar;

// `kCount` units, aligned: an element, a pixel, a box.
template <class T, int kCount>
struct FixedCopy {
  using Unit = T;
  static constexpr std::ptrdiff_t kBytes = kCount * std::ptrdiff_t{sizeof(Unit)};
  static PLUCK_ALWAYS_INLINE void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*bytes*/ = 0) {
    if constexpr (kCopiesUnaligned) {
      __builtin_memcpy(to, from, kBytes);
#if defined(PLUCK_USES_HELIUM)
    } else if constexpr (kBytes == 16) {
      // One vector leaves the core's registers to the loop around it.
      baseline::vstore(to, baseline::vload<Byte>(from));
#endif
    } else if constexpr (sizeof(Unit) == 4 && kCount > 1) {
      return copy_words<kCount>(to, from);
    } else {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kBytes; i += sizeof(Unit)) store(to + i, load<Unit>(from + i));
    }
    to += kBytes;
    from += kBytes;
  }
};

// Any number of aligned units.
template <class Unit>
struct RunCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static PLUCK_ALWAYS_INLINE void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    constexpr std::ptrdiff_t kUnit = sizeof(Unit);
    for (const Byte* const end = from + (bytes & -(8 * kUnit)); from != end;) {
      FixedCopy<Unit, 4>::copy(to, from);
      FixedCopy<Unit, 4>::copy(to, from);
      keep_in_register(to);
      keep_in_register(from);
    }
    if (kUnit == 4 && (bytes & 7 * kUnit) == 0) return;
    if ((bytes & 4 * kUnit) != 0) FixedCopy<Unit, 4>::copy(to, from);
    if ((bytes & 2 * kUnit) != 0) FixedCopy<Unit, 2>::copy(to, from);
    if ((bytes & kUnit) != 0) FixedCopy<Unit, 1>::copy(to, from);
  }
};

// Any bytes, by a call.
struct LongCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    copy_bytes(to, from, bytes);
    to += bytes;
    from += bytes;
  }
};

// Any bytes, in line and in little code.
struct ShortCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static PLUCK_ALWAYS_INLINE void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    const Byte* const end = from + bytes;
#if defined(PLUCK_USES_HELIUM)
    copy_byte_vectors(to, from, bytes);
    to += bytes;
    from = end;
#else
    const auto copy_by = [&](auto unit) PLUCK_INLINE_LAMBDA {
      do {
        FixedCopy<decltype(unit), 1>::copy(to, from);
        // Or the compiler would call memcpy.
        keep_in_register(from);
      } while (from != end);
    };
    if (((address_of(to) | address_of(from) | address_of(end)) & 3U) != 0) return copy_by(Byte{});
    copy_by(std::uint32_t{});
#endif
  }
};

// Returns `choose(Copy())` with the best of the above for the block's items.
template <class Choose>
PLUCK_ALWAYS_INLINE IndexedKernel with_item_copy(const IndexedBlock& block, Choose choose) {
  const std::ptrdiff_t bytes = block.item_bytes;
  const auto low_bits =
      static_cast<unsigned>(bytes) | (kCopiesUnaligned ? 0 : block.alignment_bits);
  const auto run_of = [&](auto unit, std::ptrdiff_t longest) PLUCK_INLINE_LAMBDA {
    using Run = std::conditional_t<kCopiesByteVectors, ShortCopy, RunCopy<decltype(unit)>>;
    return bytes <= (kCopiesByteVectors ? tuning::kLongestInlineItem : longest)
               ? choose(Run())
               : choose(LongCopy());
  };
  if ((low_bits & 3U) == 0) {
    if (bytes > 16) return run_of(std::uint32_t{}, tuning::kLongestInlineItem);
    if (bytes == 4) return choose(FixedCopy<std::uint32_t, 1>());
    if (bytes == 8) return choose(FixedCopy<std::uint32_t, 2>());
    return bytes == 12 ? choose(FixedCopy<std::uint32_t, 3>())
                       : choose(FixedCopy<std::uint32_t, 4>());
  }
  if ((low_bits & 1U) == 0) {
    if (bytes == 2) return choose(FixedCopy<std::uint16_t, 1>());
    if (bytes == 6) return choose(FixedCopy<std::uint16_t, 3>());
    return run_of(std::uint16_t{}, tuning::kLongestHalfwordRun);
  }
  if (bytes == 1) return choose(FixedCopy<Byte, 1>());
  return bytes == 3 ? choose(FixedCopy<Byte, 3>()) : run_of(Byte{}, tuning::kLongestByteRun);
}

}  // namespace pluck::detail
