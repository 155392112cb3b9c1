#include <pluck/nonzero.h>

#include <new>

#include "kernels/masking/nonzero_search.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, const NonzeroOptions& options) {
  if (!call.input(data, kData, "data")) return false;
  if (options.layout > NonzeroLayout::columns) {
    return call.fail(Error::invalid_argument, "layout",
                     static_cast<std::ptrdiff_t>(options.layout));
  }
  return !options.size || *options.size >= 0 ||
         call.fail(Error::invalid_argument, "size", *options.size);
}

// Starts `shape` afresh.
PLUCK_NOINLINE void shape_list(ShapeBuilder& shape, std::ptrdiff_t length, const TensorView& data,
                               const NonzeroOptions& options) {
  const bool by_rows = options.layout == NonzeroLayout::rows;
  const std::ptrdiff_t sizes[] = {by_rows ? length : data.rank(), by_rows ? data.rank() : length};
  new (&shape) ShapeBuilder;
  shape.append(sizes, sizes + 2);
}

PLUCK_ALWAYS_INLINE bool check_dtypes(Call& call, const TensorView& data, const Tensor& indices,
                                      const Tensor* count, const NonzeroOptions& options) {
  std::ptrdiff_t longest = 0;
  for (const std::ptrdiff_t size : data.shape()) longest = greater(longest, size);
  return call.index_output_dtype(indices, longest - 1, "indices") &&
         (!options.size || call.dtype_holds(indices, options.fill, "indices")) &&
         (count == nullptr || call.index_output_dtype(*count, data.count(), "count"));
}

// The last check of a call, so it may shape its output.
PLUCK_NOINLINE bool accept_count(Call& call, Tensor& count) {
  const ShapeBuilder scalar;
  if (!call.place(count, scalar.get(), "count")) return false;
  set_shape(count, scalar.get());
  return true;
}

// What the checks found out.
struct Listing {
  // Unless they had to be counted, there may be as many hits as elements.
  std::ptrdiff_t hits;
  std::ptrdiff_t length;
  // Whether `indices` is room shaped for the worst case, to be cut to the hits.
  bool is_open;
};

// Checks the call, and shapes its outputs. Its frame is gone by the time that the list is written.
PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data, Tensor& indices,
                           Tensor* count, const NonzeroOptions& options, Listing& listing) {
  Call call(scope);
  if (!plan(call, data, options) || !check_dtypes(call, data, indices, count, options)) {
    return false;
  }
  std::ptrdiff_t hits = data.count();
  ShapeBuilder shape;
  // Rows lie in the same places however many there are, so ample room needs no count.
  bool is_open = !kPreferSize && options.layout == NonzeroLayout::rows && !options.size &&
                 data.rank() > 0 && (count == nullptr || !may_meet(indices, *count));
  if (is_open) {
    shape_list(shape, hits, data, options);
    is_open = call.try_place(indices, shape.get());
  }
  // A cut list needs none either, unless a broadcast could make the search for its hits long.
  if (kPreferSize ||
      (options.size ? count != nullptr || Access::self_overlapping(data) : !is_open)) {
    hits = count_nonzeros(call.context(), data);
  }
  listing = {hits, options.size.value_or(hits), is_open};
  if (!is_open) {
    shape_list(shape, listing.length, data, options);
    if (!call.place(indices, shape.get(), "indices")) return false;
  }
  if (count != nullptr && !accept_count(call, *count)) return false;
  set_shape(indices, shape.get());
  return true;
}

PLUCK_NOINLINE void cut_list(Tensor& indices, std::ptrdiff_t length, const TensorView& data,
                             const NonzeroOptions& options) {
  ShapeBuilder shape;
  shape_list(shape, length, data, options);
  lay_out_densely(indices, shape.get());
}

PLUCK_ALWAYS_INLINE void run(const KernelContext& ctx, const TensorView& data, Tensor& indices,
                             Tensor* count, const NonzeroOptions& options, const Listing& listing) {
  auto [hits, length, is_open] = listing;
  const int rank = data.rank();
  const bool by_rows = options.layout == NonzeroLayout::rows;
  const CoordinateList list{{address_of(indices.data()), step_of(indices, by_rows ? 0 : 1)},
                            step_of(indices, by_rows ? 1 : 0),
                            width_of(indices)};
  std::ptrdiff_t listed = lesser(hits, length);
  if (listed > 0 && rank > 0) {
    const std::ptrdiff_t found = list_nonzeros(ctx, data, list, listed, hits <= length);
    if (!kPreferSize) listed = lesser(listed, found);
  }
  if (!kPreferSize && is_open) {
    hits = listed;
    cut_list(indices, hits, data, options);
  } else {
    for (int axis = 0; axis < rank; ++axis) {
      fill_indices(list.after(listed).of_axis(axis), length - listed, list.width, options.fill);
    }
  }
  if (count != nullptr) fill_indices({address_of(count->data()), 0}, 1, width_of(*count), hits);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices, OptionalOutput count,
                  const NonzeroOptions& options) {
  CallScope scope(ctx, "nonzero");
  Listing listing{};
  if (accept(scope, data, *indices, count.get(), options, listing)) {
    run(ctx, data, *indices, count.get(), options, listing);
  }
  return scope.finish();
}

std::array<Shape, 2> nonzero_shape(const TensorView& data, const NonzeroOptions& options) {
  Query query;
  ShapeBuilder shape;
  if (plan(query.call(), data, options)) {
    shape_list(shape, options.size.value_or(data.count()), data, options);
  }
  return {query.answer(shape.get()), query.answer(Shape())};
}

ScratchSize nonzero_scratch(const TensorView& data, const NonzeroOptions& options) {
  return no_scratch(nonzero_shape(data, options)[1]);
}

}  // namespace pluck
