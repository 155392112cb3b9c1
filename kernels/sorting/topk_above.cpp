#include <pluck/ordering.h>

#include "kernels/common/flat_elements.h"
#include "kernels/common/keys/threshold_keys.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/key_search.h"
#include "kernels/sorting/ranked_outputs.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

// Leaves the most entries of the result in `k`.
bool plan(Call& call, const TensorView& data, std::ptrdiff_t& k, double threshold) {
  if (!call.input(data, kData, "data")) return false;
  if (k < 0) return call.fail(Error::invalid_argument, "k", k);
  if (is_nan_threshold(threshold)) return call.fail_nan("threshold");
  k = lesser(k, data.count());
  return true;
}

struct Search {
  FlatElements elements;
  const double& threshold;
  // Its run only has the count and dtype of the data.
  LineTask line;

  KeyRange range() const { return keys_above(line.run.dtype, threshold); }
};

// With `worst_case`, only says whether the outputs are room that can take `line.k` entries.
PLUCK_NOINLINE bool place_outputs(const CallScope& scope, const TensorView& data, LineTask& line,
                                  const ScratchSize& size, const Tensor* values,
                                  const Tensor* indices, bool worst_case) {
  Call call(scope);
  ShapeBuilder shape;
  shape.append(line.k);
  const auto place = [&](const Tensor* out, Name name) PLUCK_INLINE_LAMBDA {
    return out == nullptr ||
           ((!worst_case || out->is_room()) && call.place(*out, shape.get(), name));
  };
  ScratchArena granted;
  if (!call.input(data, kData, "data") || !call.scratch(size, granted)) return false;
  lend_scratch(line, granted, size);
  const bool placed = place(values, "values") && place(indices, "indices");
  if (worst_case) call.context().clear();
  return placed;
}

// How many elements pass, up to `line.k`.
PLUCK_NOINLINE std::ptrdiff_t count_passing(const Search& search) {
  const std::ptrdiff_t k = search.line.k;
  const KeyRange range = search.range();
  std::ptrdiff_t count = 0;
  for (Rows rows(search.elements, k); rows.next();) {
    const KeyRun& run = rows.run();
    for (std::ptrdiff_t i = 0; (i = find_in_range(search.line.isa, run, i, range)) != run.count;
         ++i) {
      if (++count == k) return count;
    }
  }
  return count;
}

// These two write the result, and return its length. This one gives -1 for lack of room.
PLUCK_NOINLINE std::ptrdiff_t select_in_words(const Search& search) {
  const LineTask& line = search.line;
  std::uint32_t stack[kStackWords];
  std::uint32_t* keys = nullptr;
  std::uint32_t* positions = nullptr;
  if (!find_words(line, stack, keys, positions)) return -1;
  const KeyRange range = search.range();
  BestK best(keys, positions, line.k);
  for (Rows rows(search.elements, line.k); rows.next();) {
    best.offer_run(line.isa, rows.run(), range, static_cast<std::uint32_t>(rows.first_index()));
  }
  best.sort();
  write_in_order(search.elements, word_slots(positions), best.size(), line.values, line.indices);
  return best.size();
}

PLUCK_NOINLINE std::ptrdiff_t select_by_position(const Search& search) {
  const LineTask& line = search.line;
  const Slots order = position_slots(line, line.run.count);
  BestPositions<FlatElements> best(search.elements, order, line.k, search.range());
  for (Rows rows(search.elements, line.k); rows.next();) {
    best.offer_run(line.isa, rows.run(), rows.first_index());
  }
  const std::ptrdiff_t count = best.sort();
  write_in_order(search.elements, order, count, line.values, line.indices);
  return count;
}

PLUCK_NOINLINE bool check(const CallScope& scope, const TensorView& data, std::ptrdiff_t& k,
                          double threshold, const Tensor* values, const Tensor* indices) {
  Call call(scope);
  return plan(call, data, k, threshold) &&
         check_ranked_dtypes(call, data, data.count(), values, indices);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error topk_above_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, double threshold,
                     OptionalOutput values, OptionalOutput indices) {
  CallScope scope(ctx, "topk_above");
  if (!check(scope, data, k, threshold, values.get(), indices.get())) return scope.finish();
  Search search = {{data, Order::greatest_first}, threshold, {}};
  LineTask& line = search.line;
  line.run = {nullptr, 0, data.count(), data.dtype(), Order::greatest_first};
  line.k = k;
  line.isa = ctx.isa();
  const ScratchSize size = best_k_scratch(k, data.count(), want_of(indices.get()));
  const std::size_t mark = ctx.scratch().used();
  if (!place_outputs(scope, data, line, size, values.get(), indices.get(), true)) {
    if (!ctx.ok()) return scope.finish();
    ctx.scratch().rewind(mark);
    if (k != 0) line.k = count_passing(search);
    if (!place_outputs(scope, data, line, size, values.get(), indices.get(), false)) {
      return scope.finish();
    }
  }
  line.values = list_slots(values.get());
  line.indices = list_slots(indices.get());
  std::ptrdiff_t length = 0;
  if (line.k != 0) {
    length = fits_words(line.run) ? select_in_words(search) : -1;
    if (length < 0) length = select_by_position(search);
  }
  if (values) set_length(*values, length);
  if (indices) set_length(*indices, length);
  return scope.finish();
}

Shape topk_above_shape(const TensorView& data, std::ptrdiff_t k, double threshold) {
  Query query;
  return query.answer(list_of(plan(query.call(), data, k, threshold) ? k : 0));
}

ScratchSize topk_above_scratch(const TensorView& data, std::ptrdiff_t k, double threshold,
                               Want want) {
  Query query;
  const bool planned = plan(query.call(), data, k, threshold) && check_want(query.call(), want);
  return query.answer(planned ? best_k_scratch(k, data.count(), want) : ScratchSize());
}

}  // namespace pluck
