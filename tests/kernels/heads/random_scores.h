// SPDX-License-Identifier: Apache-2.0
// What the generators of the heads share.
#pragma once

#include <cmath>

#include "tests/kernels/heads/head_scores.h"

namespace pluck::test {

/// Adds an input of `sizes`, at times with a batch axis, and its quantization unless `prefix` is
/// null.
inline Array add_scores(Generator& g, const Ints& sizes, const char* prefix = "") {
  const Type type = suitable_type(g, is_score);
  if (prefix != nullptr) choose_quantization(g, type, prefix);
  return g.input(g.data(type, g.random.one_in(4) ? join({1}, sizes) : sizes));
}

inline double attribute(const Generator& g, const std::string& name, double fallback) {
  if (const std::string* text = g.call.find(name)) parse_real(*text, fallback);
  return fallback;
}

/// Often one of the scores themselves, where exactness shows.
inline void choose_threshold(Generator& g, const char* name, const Array& scores,
                             const std::string& prefix = "") {
  g.flags({"logits"});
  if (scores.count() == 0 || g.random.one_in(3)) {
    return maybe_real(g, name, {0, -0.0, 0.5, 0.9, 1, -1, -INFINITY, INFINITY});
  }
  double value = -INFINITY;
  for (Int tries = g.random.pick<Int>({1, 4, 30}); tries > 0; --tries) {
    value = std::fmax(value, scores.real(g.random.below(scores.count())));
  }
  value = (value - attribute(g, prefix + "zero_point", 0)) *
          static_cast<float>(attribute(g, prefix + "scale", 1));
  g.call.set_real(name, attribute(g, "logits", 0) == 1 ? 1 / (1 + std::exp(-value)) : value);
}

inline void maybe_count(Generator& g, const char* name, std::initializer_list<Int> choices) {
  if (g.random.one_in(2)) g.call.set(name, g.random.pick(choices));
}

inline void add_findings(Generator& g, Int classes, Int candidates) {
  g.output(Type::f32);
  g.index_output(classes - 1);
  g.index_output(candidates, !g.random.one_in(4));
}

}  // namespace pluck::test
