// Random calls of the kernels that select, order and count.
#include <algorithm>
#include <cmath>

#include "tests/reference/generator.h"
#include "tests/reference/kernels.h"
#include "tests/reference/stable_order.h"

namespace pluck::test::generate {
namespace {

Array any_data(Generator& g) {
  const Type type = g.data_type();
  return g.input(g.data(type, g.shape()));
}

// Data with at least one element along every axis.
Array filled_data(Generator& g) {
  const Type type = g.data_type();
  Ints shape = g.shape();
  for (Int& size : shape) size = std::max<Int>(size, 1);
  return g.input(g.data(type, shape));
}

// Sets an axis, or at times leaves the default, and returns the length along it.
Int length_along_axis(Generator& g, const Array& data, Int default_length) {
  return g.random.one_in(4) ? default_length
                            : at_least_1d(data.shape)[to_size(g.axis(data.rank()))];
}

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

// At, just under or just over one of the values, or outside them all.
double threshold_for(Generator& g, const Array& data) {
  double value = data.count() > 0 ? data.real(g.random.below(data.count())) : 0;
  if (std::isnan(value)) value = 0;
  return g.random.pick<double>({value, value, value, value - 0.5, std::nextafter(value, HUGE_VAL),
                                std::nextafter(value, -HUGE_VAL), -HUGE_VAL, 0.0, -0.0, -1e30, 1e30,
                                HUGE_VAL});
}

void extreme(Generator& g, bool with_values) {
  const Array data = g.random.one_in(4) ? any_data(g) : filled_data(g);
  const Int length = length_along_axis(g, data, data.count());
  g.flags({"keepdims", "select_last"});
  if (with_values) g.output(data.type);
  g.index_output(length - 1, !with_values || !g.random.one_in(3));
}

// Clusters on a coarse grid, so that overlaps, equal boxes and exact thresholds all occur.
Array boxes(Generator& g, Int count) {
  Array array(Type::f32, {count, 4});
  Random bulk = g.random.fork();
  const Int field = g.random.pick<Int>({4, 20, 100});
  const double scale = g.random.pick<double>({1, 1, 0.37, 0.0123, 1e-21, 3e18});
  const bool any_order = g.random.one_in(3);
  for (Int i = 0; i < 2 * count; ++i) {
    const Int low = bulk.between(-field / 4, field);
    const Int high = low + bulk.below(field / 2 + 3);
    const bool swaps = any_order && bulk.one_in(2);
    const Int place = i / 2 * 4 + i % 2;
    array.set(place, from_real(Type::f32, static_cast<double>(swaps ? high : low) * scale));
    array.set(place + 2, from_real(Type::f32, static_cast<double>(swaps ? low : high) * scale));
  }
  if (count > 0 && g.random.one_in(8)) {
    array.set(g.random.below(4 * count), g.random.pick<Bits>({0x7f800000, 0xff800000, 0x7fc00000}));
  }
  return array;
}

}  // namespace

void nonzero(Generator& g) {
  const Type type = g.random.one_in(4) ? Type::boolean : g.data_type();
  const Array data = g.input(g.sparse(type, g.shape()));
  g.word("layout", {"rows", "columns"});
  Int largest = 0;
  for (const Int size : data.shape) largest = std::max(largest, size - 1);
  g.index_output(largest);
  if (g.random.one_in(3)) {
    g.call.set("size", g.random.below(g.random.one_in(2) ? 8 : data.count() + 3));
    if (!is_signed(g.call.outputs[0].type) || g.random.one_in(2)) {
      g.call.set("fill", g.random.below(128));
    }
  }
  g.index_output(data.count(), g.random.one_in(2));
}

void masked_select(Generator& g) {
  const Type type = g.data_type();
  const Type mask_type = g.mask_type();
  const Ints shape = g.shape();
  g.input(g.data(type, g.shrink(shape)));
  g.input(g.sparse(mask_type, g.shrink(shape)));
  g.output(type);
}

void compress(Generator& g) {
  const Array data = any_data(g);
  const Int length = length_along_axis(g, data, data.count());
  const Type mask_type = g.mask_type();
  g.input(g.sparse(mask_type, {g.random.one_in(4) ? g.random.below(length + 1) : length}));
  g.output(data.type);
}

void topk_above(Generator& g) {
  const Array data = any_data(g);
  choose_k(g, 0, data.count() + 2);
  g.call.set_real("threshold", threshold_for(g, data));
  values_or_indices(g, data.type, data.count());
}

void unique(Generator& g) {
  const Array data = any_data(g);
  const Int length = g.random.one_in(2) ? data.count() : length_along_axis(g, data, data.count());
  g.flags({"sorted"});
  g.output(data.type);
  g.index_output(length - 1, g.random.one_in(2));
  g.index_output(length - 1, g.random.one_in(2));
  g.index_output(length, g.random.one_in(2));
}

void unique_consecutive(Generator& g) {
  const Array data = any_data(g);
  g.output(data.type);
  g.index_output(data.count(), !g.random.one_in(3));
}

void nms(Generator& g) {
  Int count = g.shape(1, 1)[0];
  if (count > 200) count = 100 + count / 32;  // The reference takes quadratic time.
  g.input(boxes(g, count));
  const Type type = g.data_type();
  const Array scores = g.input(g.data(type == Type::boolean ? Type::u8 : type, {count}));
  if (g.random.one_in(2)) {
    Array classes = g.indices({count}, {g.random.pick<Int>({1, 2, 5, 80})});
    g.input(g.random.one_in(4) ? g.data(classes.type, {count}) : classes);
  }
  g.call.set_real("iou_threshold",
                  g.random.pick<double>({0.5, 0.5, 0.45, 0.25, 0.1, 1.0 / 3, 0, 1}));
  if (g.random.one_in(2)) g.call.set_real("score_threshold", threshold_for(g, scores));
  if (g.random.one_in(2)) {
    g.call.set("max_output", g.random.below(g.random.one_in(2) ? 6 : count + 3));
  }
  g.index_output(count - 1);
}

void argmax(Generator& g) { extreme(g, false); }
void argmin(Generator& g) { extreme(g, false); }
void max(Generator& g) { extreme(g, true); }
void min(Generator& g) { extreme(g, true); }

void topk(Generator& g) {
  const Array data = any_data(g);
  const Int length = sorted_length(g, data);
  choose_k(g, data.rank() == 0 ? 1 : 0, length);
  g.flags({"largest"});
  values_or_indices(g, data.type, length);
}

void sort(Generator& g) {
  const Array data = any_data(g);
  g.flags({"descending"});
  values_or_indices(g, data.type, sorted_length(g, data));
}

void kthvalue(Generator& g) {
  const Array data = filled_data(g);
  const Int length = sorted_length(g, data);
  choose_k(g, 1, length);
  g.flags({"keepdims"});
  values_or_indices(g, data.type, length);
}

void searchsorted(Generator& g) {
  const Type type = g.data_type();
  const Array unsorted = g.data(type, g.random.one_in(2) ? g.shape(1, 1) : g.shape(1));
  const Int n = unsorted.shape.back();
  Array table = unsorted;
  for (Int row = 0, count = g.random.one_in(16) ? 0 : table.count(); row < count; row += n) {
    const Ints order = stable_order(n, [&](Int a, Int b) {
      return compare(type, unsorted.get(row + a), unsorted.get(row + b));
    });
    for (Int i = 0; i < n; ++i) table.set(row + i, unsorted.get(row + order[to_size(i)]));
  }
  const Int factor = table.count() / 24;  // The reference scans a whole row for each value.
  const Ints batch = slice(table.shape, 0, table.rank() - 1);
  Array values =
      g.data(type, batch.empty() ? g.extra_shape(factor, 0, 3)
                                 : join(batch, {g.extra_size(factor + element_count(batch))}));
  Random bulk = g.random.fork();
  for (Int i = 0, count = table.count() > 0 ? values.count() : 0; i < count; ++i) {
    if (bulk.one_in(2)) values.set(i, table.get(bulk.below(table.count())));
  }
  g.input(table);
  g.input(values);
  g.flags({"right"});
  g.index_output(n);
}

void bincount(Generator& g) {
  g.choose_index_policy();
  const Int size = g.random.one_in(4) ? 256 : g.extra_size(3);
  g.call.set("size", size);
  g.index_output(g.input(g.indices(g.shape(), {size})).count());
}

void cumsum(Generator& g) {
  const Array data = any_data(g);
  g.axis(data.rank());
  g.flags({"exclusive", "reverse"});
  const bool same = is_float(data.type) || (is_integer(data.type) && g.random.one_in(2));
  g.output(same ? data.type : g.integer_type());
}

}  // namespace pluck::test::generate
