// A rule, as in reduce_rules.h, that adds a word of narrow integers in one instruction.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"
#include "platform/vector/word.h"

namespace pluck::detail {

template <class Lane>
struct WordSums {
  using Element = Word;
  static constexpr bool kTakesVectors = false;
  explicit WordSums(const IndexedBlock& /*block*/) {}

  Word operator()(Word a, Word b) const {
    if constexpr (sizeof(Lane) == 1) __asm__("uadd8 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
    if constexpr (sizeof(Lane) == 2) __asm__("uadd16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
    return a;
  }
};

}  // namespace pluck::detail
