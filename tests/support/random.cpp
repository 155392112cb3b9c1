// SPDX-License-Identifier: Apache-2.0
#include "tests/support/random.h"

#include <utility>

namespace pluck::test {

// SplitMix64.
Bits Random::bits() {
  Bits mixed = state_ += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

Int Random::below(Int n) {
  if (n <= 1) return 0;
  if (script_ == script_end_) return static_cast<Int>((bits() >> 32) * static_cast<Bits>(n) >> 32);
  Int value = 0;
  for (Int range = 1; range < n && script_ != script_end_; range *= 256) {
    value = value * 256 + *script_++;
  }
  return value % n;
}

Ints Random::permutation(Int n) {
  Ints order;
  for (Int i = 0; i < n; ++i) {
    order.push_back(i);
    std::swap(order[to_size(i)], order[to_size(i - below(i + 1))]);
  }
  return order;
}

// FNV-1a.
Bits hash_of(const std::string& text) {
  Bits hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace pluck::test
