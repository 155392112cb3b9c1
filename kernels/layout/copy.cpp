#include <pluck/copy.h>

#include "kernels/layout/strided_copy.h"
#include "runtime/broadcast.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

// Also gives the step of `data` along each axis of the result.
bool plan_transpose(Call& call, const TensorView& data, const IntList& perm, ShapeBuilder& shape,
                    std::ptrdiff_t* steps) {
  if (!call.input(data, kData, "data")) return false;
  const int rank = data.rank();
  if (!perm.ok()) return call.fail({Error::invalid_argument, Cause::bad_list}, "perm", 0, kMaxRank);
  if (perm.size() != rank) {
    return call.fail(Error::invalid_argument, "perm", perm.size(), rank);
  }
  std::uint32_t seen = 0;
  for (const std::int64_t entry : perm) {
    const auto axis = static_cast<int>(entry < 0 ? entry + rank : entry);
    if (entry < -rank || entry >= rank || (seen >> axis & 1U) != 0) {
      return call.fail_wide(Error::invalid_axis, "perm", entry, rank);
    }
    seen |= std::uint32_t{1} << axis;
    shape.append(data.shape()[axis]);
    *steps++ = step_of(data, axis);
  }
  return true;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error copy_out(KernelContext& ctx, const TensorView& data, Output out) {
  Call call(ctx, "copy");
  const Shape& shape = out->is_room() ? data.shape() : out->shape();
  if (call.input(data, kData, "data") && call.output_dtype(*out, exactly(data.dtype()), "out") &&
      broadcasts_to(call, data.shape(), shape, "data") && call.place(*out, shape, "out")) {
    set_shape(*out, shape);
    copy_view(ctx, data, *out);
  }
  return call.finish();
}

Shape copy_shape(const TensorView& data) { return data.shape(); }

ScratchSize copy_scratch(const TensorView& data) { return no_scratch(data.shape()); }

Error transpose_out(KernelContext& ctx, const TensorView& data, const IntList& perm, Output out) {
  Call call(ctx, "transpose");
  ShapeBuilder shape;
  std::ptrdiff_t steps[kMaxRank];
  if (plan_transpose(call, data, perm, shape, steps) &&
      call.output(*out, shape.get(), exactly(data.dtype()), "out")) {
    set_shape(*out, shape.get());
    copy_strided(ctx, bytes_of(data), steps, *out);
  }
  return call.finish();
}

Shape transpose_shape(const TensorView& data, const IntList& perm) {
  Query query;
  ShapeBuilder shape;
  std::ptrdiff_t steps[kMaxRank];
  plan_transpose(query.call(), data, perm, shape, steps);
  return query.answer(shape.get());
}

ScratchSize transpose_scratch(const TensorView& data, const IntList& perm) {
  return no_scratch(transpose_shape(data, perm));
}

}  // namespace pluck
