// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {
namespace {

void evaluate_searchsorted(Evaluation& e) {
  const Array& table = e.input(0);
  const Array& values = e.input(1);
  const int bound = e.flag("right") ? 1 : 0;
  const Int last = table.rank() - 1;
  require(table.type == values.type, kInvalidDtype);
  require(last == 0 || (last > 0 && values.rank() == table.rank() &&
                        slice(values.shape, 0, last) == slice(table.shape, 0, last)),
          kShapeMismatch);
  const Int n = table.size(last);
  Array& out = e.indices(0, values.shape, n);
  for (Int i = 0, count = values.count(); i < count; ++i) {
    const Int row = last == 0 ? 0 : i / values.size(last);
    const Bits value = values.get(i);
    Int below = 0;
    const auto is_below = [&](Int j) {
      return compare(table.type, table.get(row * n + j), value) < bound;
    };
    // Skipping whole runs keeps the benchmark's long tables affordable under emulation.
    while (below + 64 <= n && is_below(below + 63)) below += 64;
    while (below < n && is_below(below)) ++below;
    out.set_integer(i, below);
  }
  // An unsorted table may give any place.
  for (Int j = 1, count = table.count(); j < count; ++j) {
    if (j % n == 0 || compare(table.type, table.get(j - 1), table.get(j)) <= 0) continue;
    out.tolerance = static_cast<double>(n);
  }
}

void generate_searchsorted(Generator& g) {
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

PLUCK_MODEL(searchsorted)
    .valid_call("table=i8[2,127] values=i8[2,3] indices=i8")
    .shape_mismatch({"table=i8[]", "table=i8[1,2,3]", "values=i8[3,3]"})
    .invalid_dtype({"values=u8[2,3]", "indices=i8 table=i8[2,128]"})
    .accepts({"table=i8[5]"});

}  // namespace
}  // namespace pluck::test
