#include "tests/reference/addressing.h"
#include "tests/reference/kernels.h"
#include "tests/reference/stable_order.h"

namespace pluck::test::reference {
namespace {

Ints reduced_shape(const Ints& shape, Int axis, bool keepdims) {
  if (shape.empty()) return {};
  return keepdims ? with(shape, axis, 1) : join(slice(shape, 0, axis), slice(shape, axis + 1));
}

void extreme(Evaluation& e, int direction, bool with_values) {
  const Array& data = e.input(0);
  const bool keepdims = e.flag("keepdims");
  const bool select_last = e.flag("select_last");
  const bool has_axis = e.has("axis");
  const Int axis = has_axis ? resolve_axis(e.integer("axis"), data.rank()) : 0;
  const Lines lines(has_axis ? data.shape : Ints{data.count()}, axis);
  const Ints shape = has_axis ? reduced_shape(data.shape, axis, keepdims)
                              : Ints(keepdims ? data.shape.size() : 0, 1);
  require(lines.length > 0 && e.wants(0), kInvalidArgument);
  Array* values = with_values ? &e.values(0, data.type, shape) : nullptr;
  Array& indices = e.indices(with_values ? 1 : 0, shape, lines.length - 1);
  for (Int line = 0; line < lines.count(); ++line) {
    Int winner = 0;
    Bits best = data.get(lines.index(line, 0));
    for (Int i = 1; i < lines.length; ++i) {
      const Bits value = data.get(lines.index(line, i));
      const bool has_nan = is_nan(data.type, value) || is_nan(data.type, best);
      const int order = compare(data.type, value, best) * (has_nan ? 1 : direction);
      if (order < 0 || (order == 0 && !select_last)) continue;
      winner = i;
      best = value;
    }
    if (values != nullptr) values->set(line, best);
    indices.set_integer(line, winner);
  }
}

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

}  // namespace

void argmax(Evaluation& e) { extreme(e, 1, false); }
void argmin(Evaluation& e) { extreme(e, -1, false); }
void max(Evaluation& e) { extreme(e, 1, true); }
void min(Evaluation& e) { extreme(e, -1, true); }

void topk(Evaluation& e) {
  const SortedLines sorted(e);
  const Int k = e.integer("k");
  require(0 <= k && k <= sorted.lines.length, kInvalidArgument);
  const Ints& shape = sorted.data.shape;
  sorted.write(e, e.flag("largest", true), 0, k,
               k == sorted.lines.length ? shape : with(at_least_1d(shape), sorted.axis, k));
}

void sort(Evaluation& e) {
  const SortedLines sorted(e);
  sorted.write(e, e.flag("descending"), 0, sorted.lines.length, sorted.data.shape);
}

void kthvalue(Evaluation& e) {
  const SortedLines sorted(e);
  const Int k = e.integer("k");
  require(1 <= k && k <= sorted.lines.length, kInvalidArgument);
  sorted.write(e, false, k - 1, 1,
               reduced_shape(sorted.data.shape, sorted.axis, e.flag("keepdims")));
}

void searchsorted(Evaluation& e) {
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

void bincount(Evaluation& e) {
  const Array& indices = e.index_input(0);
  const IndexRule rule(e);
  const Int size = e.integer("size");
  require(size >= 0, kInvalidArgument);
  Array& counts = e.indices(0, {size}, indices.count());
  for (Int i = 0, count = indices.count(); i < count; ++i) {
    const Int bin = rule.resolve(indices.integer(i), size);
    if (bin != kSkipped) counts.set(bin, counts.get(bin) + 1);
  }
}

void cumsum(Evaluation& e) {
  const Array& data = e.input(0);
  const Lines lines(data.shape, resolve_axis(e.integer("axis"), data.rank()));
  const bool exclusive = e.flag("exclusive");
  const bool reverse = e.flag("reverse");
  const bool floats = is_float(data.type);
  const Type sum_type = data.type == Type::f64 ? Type::f64 : Type::f32;
  Array& out = floats ? e.values(0, data.type, data.shape) : e.indices(0, data.shape, 0);
  for (Int line = 0; line < lines.count(); ++line) {
    Bits sum = 0;
    for (Int step = 0; step < lines.length; ++step) {
      const Int i = lines.index(line, reverse ? lines.length - 1 - step : step);
      const Bits before = sum;
      if (floats) {
        sum = from_real(sum_type, to_real(sum_type, sum) + data.real(i));
      } else {
        sum += data.type == Type::u64 ? data.get(i) : static_cast<Bits>(data.integer(i));
      }
      const Bits shown = exclusive ? before : sum;
      out.set_computed(i, floats ? from_real(data.type, to_real(sum_type, shown)) : shown);
    }
  }
}

}  // namespace pluck::test::reference
