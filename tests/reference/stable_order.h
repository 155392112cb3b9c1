// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <algorithm>

#include "tests/support/array.h"

namespace pluck::test {

/// 0 to count - 1, ordered by the three-way `comparison` of two of them, ties lowest first.
template <class Comparison>
Ints stable_order(Int count, const Comparison& comparison) {
  Ints order(to_size(count));
  Int* first = order.data();
  for (Int i = 0; i < count; ++i) first[i] = i;
  std::sort(first, first + count, [&](Int a, Int b) {
    const int sign = comparison(a, b);
    return sign != 0 ? sign < 0 : a < b;
  });
  return order;
}

}  // namespace pluck::test
