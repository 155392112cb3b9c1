// SPDX-License-Identifier: Apache-2.0
// Repeatable random choices: the same on every target and standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "tests/support/array.h"

namespace pluck::test {

class Random {
 public:
  explicit Random(Bits seed) : state_(seed) {}
  /// Takes its choices from a fuzzer's bytes, for as long as they last.
  Random(const std::uint8_t* script, std::size_t length)
      : script_(script), script_end_(script + length) {}

  Bits bits();
  /// In [0, n), for n below 2^32; 0 if n is not positive.
  Int below(Int n);
  /// In [low, high].
  Int between(Int low, Int high) { return low + below(high - low + 1); }
  bool one_in(Int n) { return below(n) == n - 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<Int>(choices.size()))];
  }
  /// 0 to n - 1, shuffled.
  Ints permutation(Int n);
  /// A source for bulk data, which uses up only two bytes of a script.
  Random fork() { return Random(static_cast<Bits>(below(1 << 16))); }

 private:
  Bits state_ = 0;
  const std::uint8_t* script_ = nullptr;
  const std::uint8_t* script_end_ = nullptr;
};

Bits hash_of(const std::string& text);

}  // namespace pluck::test
