// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/kernels/sorting/thresholds.h"
#include "tests/reference/model.h"
#include "tests/reference/slices.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {
namespace {

// The data along its `axis` attribute.
struct SortedLines {
  explicit SortedLines(Evaluation& e)
      : data(e.input(0)),
        axis(resolve_axis(e.integer("axis", -1), data.rank())),
        lines(data.shape, axis) {}

  // Makes `count` entries of each sorted line, from `first` on, the values and indices.
  void write(Evaluation& e, bool descending, Int first, Int count, const Ints& shape) const {
    Array& values = e.values(0, data.type, shape);
    Array& indices = e.indices(1, shape, lines.length - 1);
    std::vector<Bits> line_values(to_size(lines.length));
    Bits* bits = line_values.data();
    for (Int line = 0; line < lines.count(); ++line) {
      for (Int i = 0; i < lines.length; ++i) bits[i] = data.get(lines.index(line, i));
      const Ints order = stable_order(lines.length, [&](Int a, Int b) {
        return compare(data.type, bits[a], bits[b]) * (descending ? -1 : 1);
      });
      for (Int i = 0; i < count; ++i) {
        const Int source = order[to_size(first + i)];
        values.set(lines.index(line, i, count), bits[source]);
        indices.set_integer(lines.index(line, i, count), source);
      }
    }
  }

  const Array& data;
  Int axis;
  Lines lines;
};

Int sorted_length(Generator& g, const Array& data) {
  return length_along_axis(g, data, at_least_1d(data.shape).back());
}

void values_or_indices(Generator& g, Type type, Int length) {
  const Int choice = g.random.below(4);
  g.output(type, choice != 2);
  g.index_output(length - 1, choice != 3);
}

void choose_k(Generator& g, Int least, Int most) {
  const Int k = g.random.pick<Int>({g.random.between(1, 10), g.random.between(1, 10), 1, most,
                                    g.random.between(least, most), g.random.between(least, most)});
  g.call.set("k", std::clamp(k, least, most));
}

void evaluate_topk(Evaluation& e) {
  const SortedLines sorted(e);
  const Int k = e.integer("k");
  require(0 <= k && k <= sorted.lines.length, kInvalidArgument);
  const Ints& shape = sorted.data.shape;
  sorted.write(e, e.flag("largest", true), 0, k,
               k == sorted.lines.length ? shape : with(at_least_1d(shape), sorted.axis, k));
}

void generate_topk(Generator& g) {
  const Array data = any_data(g);
  const Int length = sorted_length(g, data);
  choose_k(g, data.rank() == 0 ? 1 : 0, length);
  g.flags({"largest"});
  values_or_indices(g, data.type, length);
}

PLUCK_MODEL(topk)
    .valid_call("data=i8[128] k=1 values=i8 indices=i8")
    .invalid_argument({"k=-1", "k=129", "values=none indices=none"})
    .invalid_axis({"axis=1", "axis=-2"})
    .invalid_dtype({"values=u8", "indices=f32", "indices=i8 data=i8[129]"})
    .accepts({"k=0", "k=128"});

void evaluate_sort(Evaluation& e) {
  const SortedLines sorted(e);
  sorted.write(e, e.flag("descending"), 0, sorted.lines.length, sorted.data.shape);
}

void generate_sort(Generator& g) {
  const Array data = any_data(g);
  g.flags({"descending"});
  values_or_indices(g, data.type, sorted_length(g, data));
}

PLUCK_MODEL(sort)
    .valid_call("data=i8[128] values=i8 indices=i8")
    .invalid_argument({"values=none indices=none"})
    .invalid_axis({"axis=1", "axis=-2"})
    .invalid_dtype({"values=u8", "indices=i8 data=i8[129]"});

void evaluate_kthvalue(Evaluation& e) {
  const SortedLines sorted(e);
  const Int k = e.integer("k");
  require(1 <= k && k <= sorted.lines.length, kInvalidArgument);
  sorted.write(e, false, k - 1, 1,
               reduced_shape(sorted.data.shape, sorted.axis, e.flag("keepdims")));
}

void generate_kthvalue(Generator& g) {
  const Array data = filled_data(g);
  const Int length = sorted_length(g, data);
  choose_k(g, 1, length);
  g.flags({"keepdims"});
  values_or_indices(g, data.type, length);
}

PLUCK_MODEL(kthvalue)
    .valid_call("data=i8[128] k=1 values=i8 indices=i8")
    .invalid_argument({"k=0", "k=129", "values=none indices=none"})
    .invalid_axis({"axis=1", "axis=-2"})
    .invalid_dtype({"values=u8", "indices=i8 data=i8[129]"})
    .accepts({"k=128"});

void evaluate_topk_above(Evaluation& e) {
  const Array& data = e.input(0);
  const Int k = e.integer("k");
  const double threshold = e.real("threshold");
  require(k >= 0, kInvalidArgument);
  Ints chosen;
  for (const Int i : best_first(data)) {
    if (length_of(chosen) < k && exceeds(data.type, data.get(i), threshold)) chosen.push_back(i);
  }
  Slices(e).write(e, chosen);
  write_indices(e, 1, chosen, data.count() - 1);
}

void generate_topk_above(Generator& g) {
  const Array data = any_data(g);
  choose_k(g, 0, data.count() + 2);
  g.call.set_real("threshold", threshold_for(g, data));
  values_or_indices(g, data.type, data.count());
}

PLUCK_MODEL(topk_above)
    .may_be_serial()
    .sized_by_data()
    .valid_call("data=i8[128] k=1 threshold=0 values=i8 indices=i8")
    .invalid_argument({"k=-1", "threshold=nan", "values=none indices=none"})
    .invalid_dtype({"values=u8", "indices=i8 data=i8[129]"})
    .accepts({"k=0", "k=129"});

}  // namespace
}  // namespace pluck::test
