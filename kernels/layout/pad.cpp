// SPDX-License-Identifier: Apache-2.0
#include <pluck/layout.h>

#include "kernels/common/tuning.h"
#include "kernels/layout/copy_region.h"
#include "kernels/layout/layout_checks.h"
#include "kernels/layout/strided_copy.h"

namespace pluck {
namespace detail {
namespace {

// The most positions that one side of an axis of `size` can gain.
std::ptrdiff_t widest_margin(PadMode mode, std::ptrdiff_t size) {
  if (mode == PadMode::constant) return PTRDIFF_MAX;
  if (size == 0) return 0;
  return mode == PadMode::edge ? PTRDIFF_MAX : size - (mode == PadMode::reflect ? 1 : 0);
}

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, const TensorView* value,
                            const IntList& before, const IntList& after, PadMode mode,
                            ShapeBuilder& shape) {
  if (!call.input(data, kData, "data") ||
      (value != nullptr && !(call.input(*value, exactly(data.dtype()), "value") &&
                             call.same_rank(value->rank(), 0, "value"))) ||
      !has_each_axis(call, before, data.rank(), "before") ||
      !has_each_axis(call, after, data.rank(), "after")) {
    return false;
  }
  if (mode > PadMode::edge) {
    return call.fail(Error::invalid_argument, "mode", static_cast<std::ptrdiff_t>(mode));
  }
  for (int axis = 0; axis < data.rank(); ++axis) {
    std::ptrdiff_t size = data.shape()[axis];
    const std::ptrdiff_t most = widest_margin(mode, size);
    if (!is_count(call, before[axis], most, "before") ||
        !is_count(call, after[axis], most, "after")) {
      return false;
    }
    if (__builtin_add_overflow(size, static_cast<std::ptrdiff_t>(before[axis]), &size) ||
        __builtin_add_overflow(size, static_cast<std::ptrdiff_t>(after[axis]), &size)) {
      return fail_too_long(call, axis);
    }
    shape.append(size);
  }
  return true;
}

// A function of its own, so that its shape is off the stack during `run`.
PLUCK_FAST_INLINE bool prepare(Call& call, const TensorView& data, const TensorView* value,
                               const IntList& before, const IntList& after, PadMode mode,
                               Tensor& out) {
  ShapeBuilder shape;
  if (!plan(call, data, value, before, after, mode, shape) ||
      !call.output(out, shape.get(), exactly(data.dtype()), "out"))
    return false;
  set_shape(out, shape.get());
  return true;
}

struct Margin {
  std::ptrdiff_t before;
  std::ptrdiff_t after;
};

// Grows `region`, which starts at `first`, by its margins, from the innermost side outwards. Each
// margin so spans the corners of those within it.
PLUCK_ALWAYS_INLINE void add_margins(const KernelContext& ctx, CopyRegion& region, Byte* first,
                                     const Margin* margins, PadMode mode, const Byte* value) {
  const bool is_constant = mode == PadMode::constant;
  for (int level = 0; level < region.depth; ++level) {
    region.sides[level].from_step = is_constant ? 0 : region.sides[level].to_step;
  }
  for (int level = 0; level < region.depth; ++level) {
    CopyAxis& side = region.sides[level];
    const CopyAxis inside = side;
    const auto [before, after] = margins[level];
    const std::ptrdiff_t step = inside.to_step;
    const std::ptrdiff_t skipped = mode == PadMode::reflect ? step : 0;
    side.from_step = mode == PadMode::edge ? 0 : -inside.from_step;
    if (before != 0) {
      side.size = before;
      const std::ptrdiff_t source = skipped - (before - 1) * side.from_step;
      region.copy(ctx, first - before * step, is_constant ? value : first + source);
    }
    if (after != 0) {
      side.size = after;
      Byte* const last = first + (inside.size - 1) * step;
      region.copy(ctx, last + step, is_constant ? value : last - skipped);
    }
    first -= before * step;
    side = {before + inside.size + after, step, inside.from_step};
  }
}

void run(const KernelContext& ctx, const TensorView& data, const Byte* value, const IntList& before,
         const IntList& after, PadMode mode, const Tensor& out) {
  if (data.count() == 0) return fill_view(ctx, out, value);
  CopyRegion region(out);
  Margin margins[kMaxRank];
  Byte* first = bytes_of(out);
  for (int axis = out.rank() - 1; axis >= 0; --axis) {
    if (out.shape()[axis] == 1) continue;
    const std::ptrdiff_t size = data.shape()[axis];
    // A mirror must not reverse the axes within its own.
    const bool may_merge = mode == PadMode::constant || size == out.shape()[axis];
    const std::ptrdiff_t scale = region.add_outer(data, axis, size, may_merge);
    const auto start = static_cast<std::ptrdiff_t>(before[axis]);
    margins[region.depth - 1] = {start * scale, static_cast<std::ptrdiff_t>(after[axis]) * scale};
    first += start * step_of(out, axis);
  }
  const std::ptrdiff_t width = width_of(out);
  const bool prefills = !kPreferSize && mode == PadMode::constant && out.is_dense() &&
                        out.count() * width <= tuning::kLargestPrefilledPad;
  if (prefills) copy_in_order(bytes_of(out), value, {{out.count(), width, 0}, {1, 0, 0}, width});
  region.copy(ctx, first, bytes_of(data));
  if (!prefills) add_margins(ctx, region, first, margins, mode, value);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error pad_out(KernelContext& ctx, const TensorView& data, const OptionalInput& value,
              const IntList& before, const IntList& after, Output out, const PadOptions& options) {
  Call call(ctx, "pad");
  if (prepare(call, data, value.get(), before, after, options.mode, *out)) {
    alignas(8) static constexpr Byte kZero[8] = {};
    run(ctx, data, value ? bytes_of(*value) : kZero, before, after, options.mode, *out);
  }
  return call.finish();
}

Shape pad_shape(const TensorView& data, const OptionalInput& value, const IntList& before,
                const IntList& after, const PadOptions& options) {
  Query query;
  ShapeBuilder shape;
  plan(query.call(), data, value.get(), before, after, options.mode, shape);
  return query.answer(shape.get());
}

ScratchSize pad_scratch(const TensorView& data, const OptionalInput& value, const IntList& before,
                        const IntList& after, const PadOptions& options) {
  return no_scratch(pad_shape(data, value, before, after, options));
}

}  // namespace pluck
