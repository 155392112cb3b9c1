// SPDX-License-Identifier: Apache-2.0
// What the references of kernels that select slices share.
#pragma once

#include "tests/reference/evaluation.h"

namespace pluck::test {

inline Int length_of(const Ints& list) { return static_cast<Int>(list.size()); }

inline void write_indices(Evaluation& e, Int output, const Ints& list, Int largest) {
  Array& out = e.indices(output, {length_of(list)}, largest);
  for (Int i = 0; i < length_of(list); ++i) out.set_integer(i, list[to_size(i)]);
}

/// The data along its `axis` attribute, or flattened if there is none.
struct Slices {
  explicit Slices(Evaluation& e, bool has_axis = false)
      : data(e.input(0)),
        shape(has_axis ? at_least_1d(data.shape) : Ints{data.count()}),
        axis(has_axis ? resolve_axis(e.integer("axis"), data.rank()) : 0),
        lines(shape, axis) {}

  int compare_slices(Int a, Int b) const {
    for (Int line = 0; line < lines.count(); ++line) {
      const int order =
          compare(data.type, data.get(lines.index(line, a)), data.get(lines.index(line, b)));
      if (order != 0) return order;
    }
    return 0;
  }

  // Makes the chosen slices output 0.
  void write(Evaluation& e, const Ints& chosen) const {
    const Int count = length_of(chosen);
    Array& out = e.values(0, data.type, with(shape, axis, count));
    for (Int line = 0; line < lines.count(); ++line) {
      for (Int i = 0; i < count; ++i) {
        out.set(lines.index(line, i, count), data.get(lines.index(line, chosen[to_size(i)])));
      }
    }
  }

  const Array& data;
  Ints shape;
  Int axis;
  Lines lines;
};

}  // namespace pluck::test
