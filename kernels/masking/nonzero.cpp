// SPDX-License-Identifier: Apache-2.0
#include <pluck/nonzero.h>

#include "kernels/masking/compaction.h"
#include "kernels/masking/nonzero_search.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& data, const NonzeroOptions& options) {
  if (!call.input(data, kData, "data")) return false;
  if (options.layout > NonzeroLayout::columns) {
    return call.fail(Error::invalid_argument, "layout",
                     static_cast<std::ptrdiff_t>(options.layout));
  }
  return !options.size || *options.size >= 0 ||
         call.fail(Error::invalid_argument, "size", *options.size);
}

// The shape of `indices`, for a list of `length` hits.
struct ListShape : ShapeBuilder {
  ListShape(std::ptrdiff_t length, const TensorView& data, const NonzeroOptions& options) {
    const bool by_rows = options.layout == NonzeroLayout::rows;
    const std::ptrdiff_t sizes[] = {by_rows ? length : data.rank(), by_rows ? data.rank() : length};
    append(sizes, sizes + 2);
  }
};

bool check_dtypes(Call& call, const TensorView& data, const Tensor& indices, const Tensor* count,
                  const NonzeroOptions& options) {
  std::ptrdiff_t longest = 0;
  for (const std::ptrdiff_t size : data.shape()) longest = greater(longest, size);
  return call.index_output_dtype(indices, longest - 1, "indices") &&
         (!options.size || call.dtype_holds(indices, options.fill, "indices")) &&
         (count == nullptr || call.index_output_dtype(*count, data.count(), "count"));
}

struct Listing {
  // Unless they had to be counted, there may be as many hits as elements.
  std::ptrdiff_t hits;
  std::ptrdiff_t length;
  // Whether `indices` is room for the worst case, to be cut to the hits.
  bool is_open;
};

Listing plan_listing(const KernelContext& ctx, const TensorView& data, const Tensor& indices,
                     const Tensor* count, const NonzeroOptions& options) {
  std::ptrdiff_t hits = data.count();
  const std::uintptr_t begin = Access::span_begin(indices);
  const auto row_bytes = static_cast<std::size_t>(data.rank() * width_of(indices));
  const Footprint worst{&indices, begin, begin + static_cast<std::size_t>(hits) * row_bytes};
  // Rows lie in the same places however many there are, so ample room needs no count.
  const bool is_open = options.layout == NonzeroLayout::rows && !options.size && data.rank() > 0 &&
                       hits <= indices.capacity() / data.rank() && indices.is_room() &&
                       !spans_meet(worst, footprint_of(data)) &&
                       (count == nullptr || (!kPreferSize && !may_meet(indices, *count)));
  // A cut list needs none either, unless a broadcast could make the search for its hits long.
  if (options.size ? count != nullptr || Access::self_overlapping(data) : !is_open) {
    hits = count_nonzeros(ctx, data);
  }
  return {hits, options.size.value_or(hits), is_open};
}

// Returns the number of hits.
std::ptrdiff_t run(const KernelContext& ctx, const TensorView& data, Tensor& indices,
                   const NonzeroOptions& options, const Listing& listing, const Shape& shape) {
  auto [hits, length, is_open] = listing;
  const std::ptrdiff_t width = width_of(indices);
  CoordinateList list{{address_of(indices.data()), data.rank() * width}, width, width};
  if (kPreferSize || !is_open) {
    set_shape(indices, shape);
    const int hit_axis = options.layout == NonzeroLayout::rows ? 0 : 1;
    list.first.step = step_of(indices, hit_axis);
    list.axis_step = step_of(indices, 1 - hit_axis);
  }
  std::ptrdiff_t listed = lesser(hits, length);
  if (listed > 0 && data.rank() > 0)
    listed = list_nonzeros(ctx, data, list, listed, hits <= length);
  if (is_open) {
    set_cut_shape(indices, kPreferSize ? indices.shape() : shape, 0, hits = listed);
  } else {
    for (int axis = 0; axis < data.rank(); ++axis) {
      fill_indices(list.at(listed, axis), list.width, length - listed, options.fill);
    }
  }
  return hits;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices, OptionalOutput count,
                  const NonzeroOptions& options) {
  Call call(ctx, "nonzero");
  if (plan(call, data, options) && check_dtypes(call, data, *indices, count.get(), options)) {
    const Listing listing = plan_listing(ctx, data, *indices, count.get(), options);
    const ListShape shape(listing.length, data, options);
    const ShapeBuilder scalar;
    if (call.place(*indices, shape.get(), "indices") &&
        (!count || call.place(*count, scalar.get(), "count"))) {
      const std::ptrdiff_t hits = run(ctx, data, *indices, options, listing, shape.get());
      if (count) set_shape(*count, scalar.get());
      if (count) fill_indices({address_of(count->data()), 0}, width_of(*count), 1, hits);
    }
  }
  return call.finish();
}

std::array<Shape, 2> nonzero_shape(const TensorView& data, const NonzeroOptions& options) {
  Query query;
  const std::ptrdiff_t length =
      plan(query.call(), data, options) ? options.size.value_or(data.count()) : 0;
  return {query.answer(ListShape(length, data, options).get()), query.answer(Shape())};
}

ScratchSize nonzero_scratch(const TensorView& data, const NonzeroOptions& options) {
  return no_scratch(nonzero_shape(data, options)[1]);
}

}  // namespace pluck
