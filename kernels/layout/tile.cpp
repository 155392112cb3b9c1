// SPDX-License-Identifier: Apache-2.0
#include <pluck/layout.h>

#include "kernels/layout/copy_region.h"
#include "kernels/layout/layout_checks.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, const IntList& repeats,
                            ShapeBuilder& shape) {
  if (!call.input(data, kData, "data") || !has_each_axis(call, repeats, data.rank(), "repeats")) {
    return false;
  }
  for (int axis = 0; axis < data.rank(); ++axis) {
    std::ptrdiff_t size = 0;
    if (!is_count(call, repeats[axis], PTRDIFF_MAX, "repeats")) return false;
    if (!multiply_sizes(data.shape()[axis], static_cast<std::ptrdiff_t>(repeats[axis]), size)) {
      return fail_too_long(call, axis);
    }
    shape.append(size);
  }
  return true;
}

// Copies `data` to the corner of `out`. Then it doubles what is written along one side after
// another, so that even many repeats of a short row take a few long copies.
void run(const KernelContext& ctx, const TensorView& data, const Tensor& out) {
  CopyRegion region(out);
  std::ptrdiff_t lengths[kMaxRank];
  for (int axis = out.rank() - 1; axis >= 0; --axis) {
    if (out.shape()[axis] == 1) continue;
    const std::ptrdiff_t scale = region.add_outer(data, axis, data.shape()[axis]);
    lengths[region.depth - 1] = out.shape()[axis] * scale;
  }
  Byte* const first = bytes_of(out);
  region.copy(ctx, first, bytes_of(data));
  for (int level = 0; level < region.depth; ++level) {
    region.sides[level].from_step = region.sides[level].to_step;
  }
  for (int level = 0; level < region.depth; ++level) {
    CopyAxis& side = region.sides[level];
    for (std::ptrdiff_t done = side.size; done < lengths[level]; done += side.size) {
      side.size = lesser(done, lengths[level] - done);
      region.copy(ctx, first + done * side.to_step, first);
    }
    side.size = lengths[level];
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error tile_out(KernelContext& ctx, const TensorView& data, const IntList& repeats, Output out) {
  Call call(ctx, "tile");
  ShapeBuilder shape;
  if (plan(call, data, repeats, shape) &&
      call.output(*out, shape.get(), exactly(data.dtype()), "out")) {
    set_shape(*out, shape.get());
    if (out->count() != 0) run(ctx, data, *out);
  }
  return call.finish();
}

Shape tile_shape(const TensorView& data, const IntList& repeats) {
  Query query;
  ShapeBuilder shape;
  plan(query.call(), data, repeats, shape);
  return query.answer(shape.get());
}

ScratchSize tile_scratch(const TensorView& data, const IntList& repeats) {
  return no_scratch(tile_shape(data, repeats));
}

}  // namespace pluck
