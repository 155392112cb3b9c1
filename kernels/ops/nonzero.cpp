#include <pluck/nonzero.h>

#include "kernels/engines/nonzero_search.h"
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

PLUCK_NOINLINE ShapeBuilder list_shape(std::ptrdiff_t length, int rank, NonzeroLayout layout) {
  const bool by_rows = layout == NonzeroLayout::rows;
  const std::ptrdiff_t sizes[] = {by_rows ? length : rank, by_rows ? rank : length};
  ShapeBuilder shape;
  shape.append(sizes, sizes + 2);
  return shape;
}

PLUCK_ALWAYS_INLINE bool check_dtypes(Call& call, const TensorView& data, const Tensor& indices,
                                      const Tensor* count, const NonzeroOptions& options) {
  std::ptrdiff_t longest = 0;
  for (const std::ptrdiff_t size : data.shape()) longest = greater(longest, size);
  return call.index_output_dtype(indices, longest - 1, "indices") &&
         (!options.size || call.dtype_holds(indices, options.fill, "indices")) &&
         (count == nullptr || call.index_output_dtype(*count, data.count(), "count"));
}

PLUCK_ALWAYS_INLINE void run(Call& call, const TensorView& data, Tensor& indices, Tensor* count,
                             const NonzeroOptions& options) {
  const KernelContext& ctx = call.context();
  const int rank = data.rank();
  const bool by_rows = options.layout == NonzeroLayout::rows;
  // Until they are counted, there may be as many hits as elements.
  std::ptrdiff_t hits = data.count();
  // Rows lie in the same places however many there are, so ample room needs no count.
  const bool is_open = !kPreferSize && by_rows && !options.size && rank > 0 &&
                       (count == nullptr || !may_meet(indices, *count)) &&
                       call.try_place(indices, list_shape(hits, rank, options.layout).get());
  // A cut list needs none either, unless a broadcast could make the search for its hits long.
  if (kPreferSize ||
      (options.size ? count != nullptr || Access::self_overlapping(data) : !is_open)) {
    hits = count_nonzeros(ctx, data);
  }
  const std::ptrdiff_t length = options.size.value_or(hits);
  {
    const ShapeBuilder shape = list_shape(length, rank, options.layout);
    const ShapeBuilder scalar;
    if (!is_open && !call.place(indices, shape.get(), "indices")) return;
    if (count != nullptr) {
      if (!call.place(*count, scalar.get(), "count")) return;
      set_shape(*count, scalar.get());
    }
    set_shape(indices, shape.get());
  }

  const CoordinateList list{{address_of(indices.data()), step_of(indices, by_rows ? 0 : 1)},
                            step_of(indices, by_rows ? 1 : 0),
                            width_of(indices)};
  std::ptrdiff_t listed = lesser(hits, length);
  if (listed > 0 && rank > 0) {
    const std::ptrdiff_t found = list_nonzeros(ctx, data, list, listed, hits <= length);
    if (!kPreferSize) listed = lesser(listed, found);
  }
  if (is_open) {
    hits = listed;
    lay_out_densely(indices, list_shape(hits, rank, options.layout).get());
  } else {
    for (int axis = 0; axis < rank; ++axis) {
      fill_indices(list.after(listed).of_axis(axis), length - listed, list.width, options.fill);
    }
  }
  if (count != nullptr) fill_indices({address_of(count->data()), 0}, 1, width_of(*count), hits);
}

}  // namespace
}  // namespace detail

Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices, OptionalOutput count,
                  const NonzeroOptions& options) {
  detail::Call call(ctx, "nonzero");
  if (detail::plan(call, data, options) &&
      detail::check_dtypes(call, data, *indices, count.get(), options)) {
    detail::run(call, data, *indices, count.get(), options);
  }
  return call.finish();
}

std::array<Shape, 2> nonzero_shape(const TensorView& data, const NonzeroOptions& options) {
  detail::Query query;
  const std::ptrdiff_t length =
      detail::plan(query.call(), data, options) ? options.size.value_or(data.count()) : 0;
  return {query.answer(detail::list_shape(length, data.rank(), options.layout).get()),
          query.answer(Shape())};
}

ScratchSize nonzero_scratch(const TensorView& data, const NonzeroOptions& options) {
  return detail::no_scratch(nonzero_shape(data, options)[1]);
}

}  // namespace pluck
