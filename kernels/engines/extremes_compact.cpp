// The engine of extremes.cpp for the size-first build. It finds each line by division, which takes
// far less flash than a loop nest, and it never splits a single result over threads.
#include "kernels/engines/extremes.h"
#include "kernels/micro/element_bits.h"
#include "runtime/access.h"
#include "runtime/parallel.h"

#if PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

// The element of `view` that is number `flat` in row-major order, with axis `skipped` left at 0.
PLUCK_NOINLINE Byte* element_at(const TensorView& view, std::ptrdiff_t flat, int skipped) {
  Byte* element = Access::data(view);
  for (int axis = view.rank() - 1; flat != 0; --axis) {
    if (axis == skipped) continue;
    const std::ptrdiff_t size = view.shape()[axis];
    element += flat % size * step_of(view, axis);
    flat /= size;
  }
  return element;
}

// How many lines along the last axis, from number `line` on, only repeat lines that beat them in a
// tie: those that are not at the winning end of a broadcast axis.
PLUCK_ALWAYS_INLINE std::ptrdiff_t repeated_lines(const TensorView& data, std::ptrdiff_t line,
                                                  bool last) {
  std::ptrdiff_t weight = 1;
  for (int axis = data.rank() - 2; axis >= 0; --axis) {
    const std::ptrdiff_t size = data.shape()[axis];
    const std::ptrdiff_t at = line / weight % size;
    const std::ptrdiff_t wanted = last ? size - 1 : at != 0 ? size : 0;
    if (Access::strides(data)[axis] == 0 && at != wanted) return (wanted - at) * weight;
    weight *= size;
  }
  return 0;
}

struct CompactSearch {
  const ExtremeSearch& search;

  // With all axes, each line along the last one challenges the winner so far.
  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const TensorView& data = search.data;
    const bool is_whole = search.axis == kAllAxes;
    const int axis = is_whole ? data.rank() - 1 : search.axis;
    std::ptrdiff_t position = 0;
    ExtremeLines lines{nullptr,
                       1,
                       0,
                       axis_size(data, axis),
                       axis_step(data, axis),
                       &position,
                       {data.dtype(), search.order, search.last, Isa::scalar}};
    if (is_whole) end = data.count() / lines.length;
    AnyKey best = 0;
    for (std::ptrdiff_t line = begin; line < end; ++line) {
      if (const std::ptrdiff_t repeats = is_whole ? repeated_lines(data, line, search.last) : 0) {
        line += repeats - 1;
        continue;
      }
      lines.data = element_at(data, line, axis);
      find_extremes(lines);
      const Byte* const winner = lines.data + position * lines.step;
      std::ptrdiff_t result = line;
      if (is_whole) {
        const AnyKey key = key_at(winner, data.dtype(), search.order);
        if (key < best || (key == best && line != 0 && !search.last)) continue;
        best = key;
        position += line * lines.length;
        result = 0;
      }
      if (const Tensor* const indices = search.indices) {
        store_index(element_at(*indices, result, kAllAxes), width_of(*indices), position);
      }
      if (const Tensor* const values = search.values) {
        copy_element(element_at(*values, result, kAllAxes), winner, width_of(*values));
      }
    }
  }
};

}  // namespace

void search_extremes(const KernelContext& ctx, const ExtremeSearch& search) {
  const std::ptrdiff_t results =
      (search.values != nullptr ? search.values : search.indices)->count();
  const CompactSearch job{search};
  parallel_for<&CompactSearch::run>(ctx, job, results, search.data.count() / results);
}

}  // namespace pluck::detail

#endif
