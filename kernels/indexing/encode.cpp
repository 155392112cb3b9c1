#include <pluck/encode.h>

#include "kernels/indexing/ravel.h"
#include "kernels/indexing/tally.h"

namespace pluck {
namespace detail {
namespace {

bool check_size(Call& call, std::ptrdiff_t size, Name name) {
  return size >= 0 || call.fail(Error::invalid_argument, name, size);
}

bool plan_one_hot(Call& call, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int& axis, const IndexPolicy& policy, ShapeBuilder& shape) {
  if (!(call.input(indices, kIndices, "indices") && call.input(values, kData, "values") &&
        check_policy(call, policy) && check_size(call, depth, "depth") &&
        call.axis(axis, indices.rank() + 1) && call.same_rank(values.rank(), 1, "values") &&
        call.same_size(values.count(), 2, "values", 0))) {
    return false;
  }
  shape.append(indices.shape(), 0, axis);
  shape.append(depth);
  shape.append(indices.shape(), axis, indices.rank());
  return true;
}

bool plan_bincount(Call& call, const TensorView& indices, std::ptrdiff_t size,
                   const IndexPolicy& policy, ShapeBuilder& shape) {
  if (!(call.input(indices, kIndices, "indices") && check_policy(call, policy) &&
        check_size(call, size, "size"))) {
    return false;
  }
  shape.append(size);
  return true;
}

// The plan of `unravel_index` or `ravel_index`.
struct RavelPlan {
  PLUCK_NOINLINE bool unravel(Call& call, const TensorView& flat, const IntList& sizes) {
    if (!call.input(flat, kIndices, "flat") || !measure(call, sizes)) return false;
    shape.append(flat.shape(), 0, flat.rank());
    shape.append(sizes.size());
    return true;
  }

  PLUCK_NOINLINE bool ravel(Call& call, const TensorView& coordinates, const IntList& sizes) {
    if (!call.input(coordinates, kIndices, "coordinates") || !measure(call, sizes)) return false;
    const int last = coordinates.rank() - 1;
    if (last < 0) return call.fail_rank("coordinates", 0, 1);
    shape.append(coordinates.shape(), 0, last);
    return call.same_size(coordinates.shape()[last], sizes.size(), "coordinates", last);
  }

  PLUCK_NOINLINE bool measure(Call& call, const IntList& sizes) {
    if (!sizes.ok())
      return call.fail({Error::invalid_argument, Cause::bad_list}, "shape", 0, kMaxRank);
    bool overflows = false;
    bool is_empty = false;
    for (const std::int64_t size : sizes) {
      if (size < 0) return call.fail_wide(Error::invalid_argument, "shape", size);
      overflows = __builtin_mul_overflow(total, size, &total) || overflows;
      is_empty = is_empty || size == 0;
      greatest = greater(greatest, size);
    }
    return is_empty || !overflows ||
           call.fail_wide(Error::invalid_argument, "shape", greatest, INT64_MAX);
  }

  ShapeBuilder shape;
  std::int64_t total = 1;
  std::int64_t greatest = 0;
};

// Places an output for positions below `limit`.
bool place_positions(Call& call, const Tensor& out, const Shape& shape, std::int64_t limit,
                     Name name) {
  return call.output_dtype(out, kIndices, name) &&
         (limit == 0 || call.dtype_holds(out, limit - 1, name)) && call.place(out, shape, name);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error one_hot_out(KernelContext& ctx, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int axis, Output out, const IndexOptions& options) {
  Call call(ctx, "one_hot");
  ShapeBuilder shape;
  Survey survey = Survey::clean;
  if (plan_one_hot(call, indices, values, depth, axis, options, shape) &&
      call.output(*out, shape.get(), exactly(values.dtype()), "out") &&
      check_indices(call, indices, {&depth, 1}, options, survey)) {
    set_shape(*out, shape.get());
    if (out->count() != 0) write_one_hot(ctx, indices, options, survey, values, axis, *out);
  }
  return call.finish();
}

Shape one_hot_shape(const TensorView& indices, const TensorView& values, std::ptrdiff_t depth,
                    int axis, const IndexOptions& options) {
  Query query;
  ShapeBuilder shape;
  plan_one_hot(query.call(), indices, values, depth, axis, options, shape);
  return query.answer(shape.get());
}

ScratchSize one_hot_scratch(const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int axis, const IndexOptions& options) {
  return no_scratch(one_hot_shape(indices, values, depth, axis, options));
}

Error bincount_out(KernelContext& ctx, const TensorView& indices, std::ptrdiff_t size,
                   Output counts, const IndexOptions& options) {
  Call call(ctx, "bincount");
  ShapeBuilder shape;
  Survey survey = Survey::clean;
  if (plan_bincount(call, indices, size, options, shape) &&
      call.index_output_dtype(*counts, indices.count(), "counts") &&
      call.place(*counts, shape.get(), "counts") &&
      check_indices(call, indices, {&size, 1}, options, survey)) {
    set_shape(*counts, shape.get());
    if (size != 0) count_indices(ctx, indices, options, survey, *counts);
  }
  return call.finish();
}

Shape bincount_shape(const TensorView& indices, std::ptrdiff_t size, const IndexOptions& options) {
  Query query;
  ShapeBuilder shape;
  plan_bincount(query.call(), indices, size, options, shape);
  return query.answer(shape.get());
}

ScratchSize bincount_scratch(const TensorView& indices, std::ptrdiff_t size,
                             const IndexOptions& options) {
  return no_scratch(bincount_shape(indices, size, options));
}

Error unravel_index_out(KernelContext& ctx, const TensorView& flat, const IntList& shape,
                        Output coordinates) {
  Call call(ctx, "unravel_index");
  RavelPlan plan;
  if (plan.unravel(call, flat, shape) &&
      place_positions(call, *coordinates, plan.shape.get(), plan.greatest, "coordinates") &&
      check_positions(call, flat, &plan.total, 1, "flat")) {
    set_shape(*coordinates, plan.shape.get());
    if (coordinates->count() != 0) unravel(ctx, flat, shape, plan.total, *coordinates);
  }
  return call.finish();
}

Shape unravel_index_shape(const TensorView& flat, const IntList& shape) {
  Query query;
  RavelPlan plan;
  plan.unravel(query.call(), flat, shape);
  return query.answer(plan.shape.get());
}

ScratchSize unravel_index_scratch(const TensorView& flat, const IntList& shape) {
  return no_scratch(unravel_index_shape(flat, shape));
}

Error ravel_index_out(KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
                      Output flat) {
  Call call(ctx, "ravel_index");
  RavelPlan plan;
  if (plan.ravel(call, coordinates, shape) &&
      place_positions(call, *flat, plan.shape.get(), plan.total, "flat") &&
      check_positions(call, coordinates, shape.begin(), shape.size(), "coordinates")) {
    set_shape(*flat, plan.shape.get());
    if (flat->count() != 0) ravel(ctx, coordinates, shape, plan.total, *flat);
  }
  return call.finish();
}

Shape ravel_index_shape(const TensorView& coordinates, const IntList& shape) {
  Query query;
  RavelPlan plan;
  plan.ravel(query.call(), coordinates, shape);
  return query.answer(plan.shape.get());
}

ScratchSize ravel_index_scratch(const TensorView& coordinates, const IntList& shape) {
  return no_scratch(ravel_index_shape(coordinates, shape));
}

}  // namespace pluck
