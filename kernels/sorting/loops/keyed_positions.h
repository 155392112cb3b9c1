// SPDX-License-Identifier: Apache-2.0
// What the sorts and the heap order: positions, each with an order key of at most 32 bits.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// The greater key is better, and then the lower position. No two positions are equal.
struct KeyedPosition {
  std::uint32_t key;
  std::uint32_t position;

  // One number in the same order, which compares without a branch.
  std::uint64_t sort_word() const { return std::uint64_t{key} << 32 | ~position; }

  bool beats(KeyedPosition other) const {
    if constexpr (kSuperscalar) return sort_word() > other.sort_word();
    return key > other.key || (PLUCK_UNLIKELY(key == other.key) && position < other.position);
  }
};

// Two arrays of words, which may lie in a caller's tensors of any dtype.
//
// Keys of 8 or 16 bits need only one array, given twice. It is then packed: a word has the key at
// its top and the inverse of the position below, and stands for both.
struct KeyedPositions {
  std::uint32_t* keys;
  std::uint32_t* positions;

  KeyedPosition get(std::ptrdiff_t i) const {
    return {load<std::uint32_t>(keys + i), load<std::uint32_t>(positions + i)};
  }
  void set(std::ptrdiff_t i, KeyedPosition entry) const {
    store(keys + i, entry.key);
    store(positions + i, entry.position);
  }

  bool is_packed() const { return keys == positions; }

  // The bits of a word below a key of `width` bytes: 0 unless packed.
  int packed_bits(std::size_t width) const {
    return is_packed() ? 32 - 8 * static_cast<int>(width) : 0;
  }

  // The entry as arrays with these `packed_bits` hold it.
  static KeyedPosition pack(std::uint32_t key, std::ptrdiff_t position, int bits) {
    const auto narrow = static_cast<std::uint32_t>(position);
    if (bits == 0) return {key, narrow};
    const std::uint32_t word = ((key + 1) << bits) + ~narrow;
    return {word, word};
  }

  // Leaves plain positions in the first `count` of `positions`.
  void unpack(std::ptrdiff_t count, int bits) const {
    for (std::ptrdiff_t i = 0; bits != 0 && i < count; ++i) {
      store(positions + i, ~load<std::uint32_t>(positions + i) & ((1U << bits) - 1));
    }
  }
};

}  // namespace pluck::detail
