// SPDX-License-Identifier: Apache-2.0
// What the references and generators of topk_above and nms share.
#pragma once

#include <cmath>

#include "tests/reference/generator.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {

/// As real numbers: a 64-bit integer may not fit a double.
inline bool exceeds(Type type, Bits bits, double threshold) {
  const double rounded = to_real(type, bits);
  if (!is_integer(type) || rounded != threshold) return rounded > threshold;
  if (is_signed(type)) {
    return threshold < 0x1p63 && to_integer(type, bits) > static_cast<Int>(threshold);
  }
  return threshold < 0x1p64 && bits > static_cast<Bits>(threshold);
}

inline Ints best_first(const Array& scores) {
  return stable_order(scores.count(), [&](Int a, Int b) {
    return compare(scores.type, scores.get(b), scores.get(a));
  });
}

/// At, just under or just over one of the values, or outside them all.
inline double threshold_for(Generator& g, const Array& data) {
  double value = data.count() > 0 ? data.real(g.random.below(data.count())) : 0;
  if (std::isnan(value)) value = 0;
  return g.random.pick<double>({value, value, value, value - 0.5, std::nextafter(value, HUGE_VAL),
                                std::nextafter(value, -HUGE_VAL), -HUGE_VAL, 0.0, -0.0, -1e30, 1e30,
                                HUGE_VAL});
}

}  // namespace pluck::test
