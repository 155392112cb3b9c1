#include <pluck/nonzero.h>

#include "kernels/engines/nonzero_search.h"
#include "kernels/micro/element_bits.h"
#include "runtime/call.h"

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

ShapeBuilder list_shape(std::ptrdiff_t length, int rank, NonzeroLayout layout) {
  const bool by_rows = layout == NonzeroLayout::rows;
  const std::ptrdiff_t sizes[] = {by_rows ? length : rank, by_rows ? rank : length};
  ShapeBuilder shape;
  shape.append(sizes, sizes + 2);
  return shape;
}

// One call, from its checks on.
class Nonzero {
 public:
  PLUCK_ALWAYS_INLINE Nonzero(Call& call, const TensorView& data, Tensor& indices, Tensor* count,
                              const NonzeroOptions& options)
      : call_(call), data_(data), indices_(indices), count_(count), options_(options) {}

  PLUCK_ALWAYS_INLINE bool check_dtypes() {
    std::ptrdiff_t longest = 0;
    for (const std::ptrdiff_t size : data_.shape()) longest = greater(longest, size);
    return call_.index_output_dtype(indices_, longest - 1, "indices") &&
           (!options_.size || call_.dtype_holds(indices_, options_.fill, "indices")) &&
           (count_ == nullptr || call_.index_output_dtype(*count_, data_.count(), "count"));
  }

  PLUCK_ALWAYS_INLINE void run() {
    NonzeroSearch search(call_.context(), data_);
    const int rank = data_.rank();
    const bool by_rows = options_.layout == NonzeroLayout::rows;
    // Rows lie in the same places however many there are, so ample room needs no count.
    const bool is_open =
        !kPreferSize && by_rows && !options_.size && rank > 0 && !may_meet_count() && place_worst();
    // A cut list needs none either, unless a broadcast could make the search for its hits long.
    const bool counts =
        kPreferSize ||
        (options_.size ? count_ != nullptr || Access::self_overlapping(data_) : !is_open);
    std::ptrdiff_t hits = counts ? search.count() : data_.count();
    const std::ptrdiff_t length = options_.size ? *options_.size : hits;
    if (!(is_open || place(length)) || (count_ != nullptr && !place_count())) return;

    CoordinateList list{{address_of(indices_.data()), rank * width_of(indices_)},
                        width_of(indices_),
                        width_of(indices_)};
    if (!is_open) {
      shape(length);
      list.places.step = step_of(indices_, by_rows ? 0 : 1);
      list.axis_step = step_of(indices_, by_rows ? 1 : 0);
    }
    std::ptrdiff_t listed = lesser(hits, length);
    if (listed > 0 && (kPreferSize || rank > 0))
      listed = lesser(listed, search.write(list, listed));
    if (is_open) shape(hits = listed);
    for (int axis = 0; options_.size && axis < rank; ++axis) {
      fill_indices(list.after(listed).of_axis(axis), length - listed, list.width, options_.fill);
    }
    if (count_ != nullptr) store_index(bytes_of(*count_), width_of(*count_), hits);
  }

 private:
  // The worst case could lie over `count` where the result does not.
  bool may_meet_count() const {
    return count_ != nullptr &&
           address_of(count_->data()) + 7 - address_of(indices_.data()) <
               static_cast<std::size_t>(indices_.capacity() * width_of(indices_)) + 7;
  }

  // These keep their shapes off the stack while the search runs.
  PLUCK_NOINLINE bool place_worst() const {
    return call_.try_place(indices_,
                           list_shape(data_.count(), data_.rank(), options_.layout).get());
  }
  PLUCK_NOINLINE bool place(std::ptrdiff_t length) const {
    return call_.place(indices_, list_shape(length, data_.rank(), options_.layout).get(),
                       "indices");
  }
  PLUCK_NOINLINE bool place_count() const {
    const ShapeBuilder scalar;
    if (!call_.place(*count_, scalar.get(), "count")) return false;
    set_shape(*count_, scalar.get());
    return true;
  }
  PLUCK_NOINLINE void shape(std::ptrdiff_t length) const {
    set_shape(indices_, list_shape(length, data_.rank(), options_.layout).get());
  }

  Call& call_;
  const TensorView& data_;
  Tensor& indices_;
  Tensor* count_;
  const NonzeroOptions& options_;
};

}  // namespace
}  // namespace detail

Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices, OptionalOutput count,
                  const NonzeroOptions& options) {
  detail::Call call(ctx, "nonzero");
  detail::Nonzero nonzero(call, data, *indices, count.get(), options);
  if (detail::plan(call, data, options) && nonzero.check_dtypes()) nonzero.run();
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
