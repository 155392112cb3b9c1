// SPDX-License-Identifier: Apache-2.0
// The groups of byte_maxima.isa.h as words, with Arm's DSP instructions.
#pragma once

#include <type_traits>

#include "kernels/common/tuning.h"
#include "platform/vector/word.h"

namespace pluck::detail::baseline {

template <class T>
struct Group {
  using Type = Word;
  static constexpr bool kNeedsAlignment = true;
  static constexpr int kStrip = tuning::kMaximaStripWords;

  static Word read(const Byte* from) { return load<Word>(from); }
  static void write(Byte* to, Word v) { store(to, v); }
  // `word_max` gives its result in another register, which would cost a third more in moves.
  static void raise(Word& best, Word v) {
    Word unused = 0;
    if constexpr (std::is_signed_v<T>) {
      __asm__("ssub8 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(best), "=&r"(unused) : "r"(v) : "cc");
    } else {
      __asm__("usub8 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(best), "=&r"(unused) : "r"(v) : "cc");
    }
  }

  // The row is at least a word long.
  static T row_maximum(const Byte* at, std::ptrdiff_t length) {
    const Byte* const end = at + length;
    Word best = repeat<Byte>(*at);
    for (; bytes_to_word(at) != 0; ++at) raise(best, repeat<Byte>(*at));
    for (const Byte* const stop = at + ((end - at) & -16); at != stop; at += 16) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 16; i += 4) raise(best, read(at + i));
    }
    for (; end - at >= kWordBytes; at += kWordBytes) raise(best, read(at));
    for (; at != end; ++at) raise(best, repeat<Byte>(*at));
    raise(best, best >> 16);
    raise(best, best >> 8);
    return static_cast<T>(best);
  }
};

}  // namespace pluck::detail::baseline
