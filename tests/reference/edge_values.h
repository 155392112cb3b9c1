// SPDX-License-Identifier: Apache-2.0
// Data full of ties, and of values at the ends of each dtype.
#pragma once

#include <pluck/tensor.h>

#include "tests/support/array.h"
#include "tests/support/random.h"

namespace pluck::test {

inline Bits edge_value(Type type, Random& random) {
  const Bits sign = random.one_in(2) ? sign_bit(type) : 0;
  const Bits top = is_float(type) ? infinity_bits(type) : sign_bit(type) - 2;
  return sign | random.pick<Bits>({0, 0, 1, 2, top - 1, top, top + 1, sign_bit(type) - 1});
}

/// A few distinct values, or many of one sign or both, with some edge values among them.
inline void fill_with_edges(Array& data, Random& random) {
  const Bits palette[] = {edge_value(data.type, random), edge_value(data.type, random),
                          random.bits()};
  const Int kinds = random.between(0, 3);
  const Bits forced_sign = random.one_in(3) ? sign_bit(data.type) : 0;
  const Bits finite = is_float(data.type) ? ~(sign_bit(data.type) >> 1) : ~Bits{0};
  const Int count = data.count();
  for (Int i = 0; i < count; ++i) {
    data.set(i, kinds > 0 ? palette[random.below(kinds)] : (random.bits() & finite) | forced_sign);
  }
  for (Int edges = random.below(5); edges > 0; --edges) {
    data.set(random.pick<Int>({0, count - 1, random.below(count), random.below(count)}),
             edge_value(data.type, random));
  }
}

inline ConstBuffer buffer_of(const Array& data) {
  return {data.bytes.data(), static_cast<Dtype>(data.type), to_size(data.count())};
}

}  // namespace pluck::test
