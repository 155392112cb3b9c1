// SPDX-License-Identifier: Apache-2.0
// ravel_index and its inverse, unravel_index.
#include <pluck/encode.h>

#include "kernels/indexing/driver/coordinate_conversion.h"

namespace pluck {

using namespace detail;

namespace {

// The plan of `unravel_index` or `ravel_index`.
struct RavelPlan {
  PLUCK_FAST_INLINE bool unravel(Call& call, const TensorView& flat, const IntList& sizes) {
    if (!call.input(flat, kIndices, "flat") || !measure(call, sizes)) return false;
    shape.append(flat.shape(), 0, flat.rank());
    shape.append(sizes.size());
    return true;
  }

  PLUCK_FAST_INLINE bool ravel(Call& call, const TensorView& coordinates, const IntList& sizes) {
    if (!call.input(coordinates, kIndices, "coordinates") || !measure(call, sizes)) return false;
    const int last = coordinates.rank() - 1;
    if (last < 0) return call.fail_rank("coordinates", 0, 1);
    shape.append(coordinates.shape(), 0, last);
    return call.same_size(coordinates.shape()[last], sizes.size(), "coordinates", last);
  }

  PLUCK_FAST_INLINE bool measure(Call& call, const IntList& sizes) {
    if (!sizes.ok())
      return call.fail({Error::invalid_argument, Cause::bad_list}, "shape", 0, kMaxRank);
    if constexpr (kPreferSize) return measure_wide(call, sizes);
    // Nearly every shape can be measured in one register.
    std::int32_t count = 1;
    std::int32_t most = 0;
    for (const std::int64_t size : sizes) {
      const auto narrow = static_cast<std::int32_t>(size);
      if (static_cast<std::uint64_t>(size) > INT32_MAX ||
          __builtin_mul_overflow(count, narrow, &count)) {
        return measure_wide(call, sizes);
      }
      most = greater(most, narrow);
    }
    total = count;
    greatest = most;
    return true;
  }

  PLUCK_COLD bool measure_wide(Call& call, const IntList& sizes) {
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
PLUCK_FAST_INLINE bool place_positions(Call& call, const Tensor& out, const Shape& shape,
                                       std::int64_t limit, Name name) {
  const bool holds =
      limit <= PTRDIFF_MAX
          ? call.index_output_dtype(out, static_cast<std::ptrdiff_t>(limit - 1), name)
          : call.output_dtype(out, kIndices, name) && call.dtype_holds(out, limit - 1, name);
  return holds && call.place(out, shape, name);
}

}  // namespace

Error unravel_index_out(KernelContext& ctx, const TensorView& flat, const IntList& shape,
                        Output coordinates) {
  Call call(ctx, "unravel_index");
  RavelPlan plan;
  if (plan.unravel(call, flat, shape) &&
      place_positions(call, *coordinates, plan.shape.get(), plan.greatest, "coordinates") &&
      check_positions(call, flat, &plan.total, 1, plan.total, "flat")) {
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
      check_positions(call, coordinates, shape.begin(), shape.size(), plan.greatest,
                      "coordinates")) {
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
