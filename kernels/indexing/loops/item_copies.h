// Ways to copy one picked item. Each `copy` moves both pointers past it. `kBytes` is 0 where the
// size is only known at run time.
#pragma once

#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/indexed_block.h"
#include "kernels/layout/loops/copy_bytes.h"

namespace pluck::detail {

// Superscalar cores all take unaligned addresses. The others may trap.
inline constexpr bool kCopiesUnaligned = kSuperscalar;

template <class Bits>
struct ElementCopy {
  static constexpr std::ptrdiff_t kBytes = sizeof(Bits);
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*bytes*/) {
    if constexpr (kCopiesUnaligned) {
      __builtin_memcpy(to, from, sizeof(Bits));
    } else {
      store(to, load<Bits>(from));
    }
    to += kBytes;
    from += kBytes;
  }
};

// An RGB pixel.
struct ThreeByteCopy {
  static constexpr std::ptrdiff_t kBytes = 3;
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*bytes*/) {
    *to++ = *from++;
    *to++ = *from++;
    *to++ = *from++;
  }
};

template <int kWords>
struct WordCopy {
  static constexpr std::ptrdiff_t kBytes = std::ptrdiff_t{4} * kWords;
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*bytes*/) {
    copy_words<kWords>(to, from);
  }
};

}  // namespace pluck::detail

#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/item_copies_helium.h"
#endif

namespace pluck::detail {

// A multiple of 32 bytes.
struct BlockCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    const Byte* const end = from + bytes;
    do {
      WordCopy<4>::copy(to, from, 16);
      WordCopy<4>::copy(to, from, 16);
    } while (from != end);
  }
};

struct AnyCopy {
  static constexpr std::ptrdiff_t kBytes = 0;
  static void copy(Byte*& to, const Byte*& from, std::ptrdiff_t bytes) {
    copy_bytes(to, from, bytes);
    to += bytes;
    from += bytes;
  }
};

// Returns `choose(Copy())` with the best of the above for the block's items.
template <class Choose>
PLUCK_ALWAYS_INLINE IndexedKernel with_item_copy(const IndexedBlock& block, Choose choose) {
  const std::ptrdiff_t bytes = block.item_bytes;
  const unsigned misalignment = kCopiesUnaligned ? 0 : block.alignment_bits;
  if ((misalignment & 3U) == 0) {
    if (bytes == 4) return choose(ElementCopy<std::uint32_t>());
    if (bytes % 32 == 0 && bytes <= tuning::kLongestInlineItem) return choose(BlockCopy());
    if (bytes == 16) return choose(WordCopy<4>());
    if (bytes == 8) return choose(WordCopy<2>());
    if (bytes == 12) return choose(WordCopy<3>());
  }
  if (bytes == 1) return choose(ElementCopy<std::uint8_t>());
  if (bytes == 2 && (misalignment & 1U) == 0) return choose(ElementCopy<std::uint16_t>());
  return bytes == 3 ? choose(ThreeByteCopy()) : choose(AnyCopy());
}

}  // namespace pluck::detail
