#include <pluck/copy.h>

#include "kernels/layout/strided_copy.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

// Also gives the step of `data` along each axis of the result.
bool plan(Call& call, const TensorView& data, const IntList& perm, ShapeBuilder& shape,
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

Error transpose_out(KernelContext& ctx, const TensorView& data, const IntList& perm, Output out) {
  Call call(ctx, "transpose");
  ShapeBuilder shape;
  std::ptrdiff_t steps[kMaxRank];
  if (plan(call, data, perm, shape, steps) &&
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
  plan(query.call(), data, perm, shape, steps);
  return query.answer(shape.get());
}

ScratchSize transpose_scratch(const TensorView& data, const IntList& perm) {
  return no_scratch(transpose_shape(data, perm));
}

}  // namespace pluck
