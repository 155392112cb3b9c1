// SPDX-License-Identifier: Apache-2.0
#include <pluck/copy.h>

#include "kernels/layout/layout_checks.h"
#include "kernels/layout/strided_copy.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

// Also gives the step of `data` along each axis of the result.
bool plan(Call& call, const TensorView& data, const IntList& perm, Shape& shape,
          std::ptrdiff_t* steps) {
  if (!call.input(data, kData, "data")) return false;
  const int rank = data.rank();
  if (!has_each_axis(call, perm, rank, "perm")) return false;
  // The same sizes in another order are a valid shape.
  Access::rank(shape) = static_cast<std::uint8_t>(rank);
  Access::count(shape) = data.count();
  std::ptrdiff_t* sizes = Access::sizes(shape);
  std::uint32_t unseen = (std::uint32_t{1} << rank) - 1;
  for (const std::int64_t& entry : perm) {
    const auto low = static_cast<std::int32_t>(entry);
    const auto axis = static_cast<unsigned>(low < 0 ? low + rank : low);
    if (low != entry || axis >= kMaxRank || (unseen >> axis & 1U) == 0) {
      return call.fail_wide(Error::invalid_axis, "perm", entry, rank);
    }
    unseen ^= std::uint32_t{1} << axis;
    *sizes++ = data.shape()[static_cast<int>(axis)];
    *steps++ = step_of(data, static_cast<int>(axis));
  }
  return true;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error transpose_out(KernelContext& ctx, const TensorView& data, const IntList& perm, Output out) {
  Call call(ctx, "transpose");
  Shape shape = Access::uncleared_shape();
  std::ptrdiff_t steps[kMaxRank];
  if (plan(call, data, perm, shape, steps) &&
      call.output(*out, shape, exactly(data.dtype()), "out")) {
    set_shape(*out, shape);
    copy_strided(ctx, bytes_of(data), steps, *out);
  }
  return call.finish();
}

Shape transpose_shape(const TensorView& data, const IntList& perm) {
  Query query;
  Shape shape = Access::uncleared_shape();
  std::ptrdiff_t steps[kMaxRank];
  plan(query.call(), data, perm, shape, steps);
  return query.answer(shape);
}

ScratchSize transpose_scratch(const TensorView& data, const IntList& perm) {
  return no_scratch(transpose_shape(data, perm));
}

}  // namespace pluck
