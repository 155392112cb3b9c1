// SPDX-License-Identifier: Apache-2.0
// The maxima of four windows of i8 in a word, as an `Op` of pool_windows.isa.h.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/spatial/loops/pool_block.h"
#include "platform/vector/word.h"

#if defined(PLUCK_USES_DSP)
namespace pluck::detail {

// `Bits` may be one byte, since `sel` also beats a comparison and a conditional move.
template <class Bits>
struct WordMax {
  static constexpr std::ptrdiff_t kCount = sizeof(Bits), kBytes = kCount, kMostTerms = PTRDIFF_MAX;
  using State = Word;

  explicit WordMax(const Window& /*window*/) {}

  static Word empty() { return kTopBits<std::uint8_t>; }
  static Word start(std::uintptr_t from) { return load_at<Bits>(from); }
  static void add(Word& state, std::uintptr_t from) {
    state = word_max<std::int8_t>(state, start(from));
  }
  template <int kTaps>
  static void finish(std::uintptr_t to, Word state) {
    store_at(to, static_cast<Bits>(state));
  }
};

}  // namespace pluck::detail
#endif
