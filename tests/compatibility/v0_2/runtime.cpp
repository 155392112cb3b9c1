// SPDX-License-Identifier: Apache-2.0
// The settings, the causes of failures, temporaries, and the C macros that also work in C++.
#define PLUCK_STRICT_DTYPES 1

#include <pluck/lifetime.h>
#include <pluck/pluck_c.h>

#include "calls.h"

static_assert(PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_SMALL ||
              PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_LARGE);

namespace {

const float kSix[] = {0, 1, 2, 3, 4, 5};

const Failure& failure_of(const KernelContext& ctx PLUCK_LIFETIME_BOUND) { return ctx.failure(); }

// What a kernel reports when it gets `view`.
Cause cause_of(const TensorView& view) {
  KernelContext ctx;
  copy_out(ctx, view, Result<float>());
  return failure_of(ctx).cause;
}

void use_causes_of_new_tensors() {
  const float* const pointer = kSix;
  const int sizes[kMaxRank + 1] = {};
  CHECK(cause_of(vector_of(kSix)) == Cause::none);
  CHECK(cause_of(TensorView()) == Cause::unassigned);
  CHECK(cause_of(TensorView(kSix, Shape::failed(Error::overlap))) == Cause::failed_shape);
  CHECK(cause_of(TensorView::spec(Dtype::f32, {2})) == Cause::no_data);
  CHECK(cause_of(TensorView({nullptr, Dtype::f32, 2}, {2})) == Cause::null_data);
  const char* const odd = reinterpret_cast<const char*>(kSix) + 1;
  CHECK(cause_of(TensorView({odd, Dtype::f32, 2}, {2})) == Cause::misaligned);
  CHECK(cause_of(TensorView(kSix, {7})) == Cause::past_buffer);
  CHECK(cause_of(TensorView(kSix, {2}, {-1})) == Cause::before_buffer);
  CHECK(cause_of(TensorView(pointer, {1}, {1}, PTRDIFF_MAX)) == Cause::outside_memory);
  CHECK(cause_of(Tensor::room(Buffer(arena, Dtype::u8))) == Cause::unknown_length);
  CHECK(cause_of(TensorView({kSix, static_cast<Dtype>(200), 2}, {2})) == Cause::unknown_dtype);
  CHECK(cause_of(TensorView(kSix, Shape::of(sizes, kMaxRank + 1))) == Cause::too_many_axes);
  CHECK(cause_of(TensorView(kSix, {-1})) == Cause::negative_size);
  CHECK(cause_of(TensorView(kSix, {PTRDIFF_MAX, 2})) == Cause::too_many_elements);
  CHECK(cause_of(TensorView::spec(Dtype::f32, {PTRDIFF_MAX})) == Cause::too_many_bytes);
  CHECK(cause_of(TensorView(kSix, {2, 3}, {1})) == Cause::stride_count);
  CHECK(cause_of(TensorView(kSix, {3}, {PTRDIFF_MAX})) == Cause::stride_overflow);
  CHECK(cause_of(TensorView(kSix, Shape::of<int>(nullptr, 1))) == Cause::bad_list);
}

void use_causes_of_derived_views() {
  const TensorView grid(kSix, {2, 3});
  CHECK(cause_of(grid.flip(2)) == Cause::view_axis);
  CHECK(cause_of(grid.permute({0})) == Cause::permute_length);
  CHECK(cause_of(grid.permute({0, 0})) == Cause::permute_repeat);
  CHECK(cause_of(grid.reshape({5})) == Cause::reshape_count);
  CHECK(cause_of(grid.permute({1, 0}).reshape({6})) == Cause::reshape_strides);
  CHECK(cause_of(grid.slice(0, 0, 1, 0)) == Cause::slice_step);
  CHECK(cause_of(grid.narrow(0, 3, 1)) == Cause::narrow_start);
  CHECK(cause_of(grid.narrow(0, 1, 2)) == Cause::narrow_length);
  CHECK(cause_of(grid.select(0, 2)) == Cause::select_index);
  CHECK(cause_of(grid.squeeze(0)) == Cause::squeeze_size);
  CHECK(cause_of(grid.broadcast({3})) == Cause::broadcast_rank);
  CHECK(cause_of(grid.broadcast({2, 4})) == Cause::broadcast_size);
}

// Takes the failure out of `ctx`, so that the next call can run.
Failure take_failure(KernelContext& ctx) {
  const Failure failure = ctx.failure();
  ctx.clear();
  return failure;
}

void use_causes_of_calls() {
  const TensorView grid(kSix, {2, 3});
  const std::int32_t zeros[4] = {};
  Result<float> out;
  Result<std::int32_t> token;
  KernelContext ctx(arena, sizeof arena);

  neg_out(ctx, grid, Tensor::fixed(out.memory, {6}));
  CHECK(take_failure(ctx).cause == Cause::rank);
  neg_out(ctx, grid, Tensor::fixed(out.memory, {2, 4}));
  const Failure size = take_failure(ctx);
  CHECK(size.cause == Cause::size && size.axis == 1 && size.value == 4 && size.limit == 3);
  gather_elements_out(ctx, grid, TensorView(zeros, {1, 4}), 0, out);
  CHECK(take_failure(ctx).cause == Cause::size_too_large);
  resize_out(ctx, TensorView(kSix, {0, 1, 1}), 1, 1, out);
  CHECK(take_failure(ctx).cause == Cause::size_too_small);

  rms_norm_out(ctx, grid, none, out, RmsNormOptions().set_epsilon(-1));
  const Failure real = take_failure(ctx);
  CHECK(real.cause == Cause::bad_real && real.real == -1);
  quantize_out(ctx, grid, {0, 0}, Result<std::int8_t>());
  CHECK(take_failure(ctx).cause == Cause::not_a_scale);
  sample_out(ctx, vector_of(kSix), {}, 2, token);
  CHECK(take_failure(ctx).cause == Cause::not_a_fraction);
  softmax_out(ctx, grid, {2, 0}, out);
  CHECK(take_failure(ctx).cause == Cause::scale_of_floats);
}

void use_temporaries() {
  const std::int8_t stored[] = {1, 1};
  const float scales[] = {2, 4};
  Result<float> out;
  const AxisQuantization kept(0, vector_of(scales));
  GIVES(dequantize_per_axis, (vector_of(stored), kept), out, 2, 4);
  const OptionalInput input = vector_of(scales);
  CHECK(holds(*input, {2, 4}));

  const std::int32_t picks[] = {5};
  const TensorView indices = vector_of(picks);
  const std::initializer_list<OptionalInput> named = {indices};
  TensorList list(named);
  const TensorList copy(list);
  GIVES(index, (vector_of(kSix), copy, {0}), out, 5);
  list = TensorList{vector_of(picks)};
  KernelContext ctx;
  index_out(ctx, vector_of(kSix), list, {0}, out);
  CHECK(!list.ok() && ctx.failure().cause == Cause::expired_temporary);
}

void use_enum_constants_as_sizes() {
  enum { kRows = 2, kColumns = 3 };
  CHECK(Shape(kRows, kColumns).count() == 6 && IntList(kRows, kColumns) == IntList(2, 3));
}

void use_c_macros() {
  std::int32_t position[1] = {};
  pluck_context ctx = PLUCK_CONTEXT(arena);
  const pluck_view data = PLUCK_VIEW(kSix, PLUCK_SHAPE(sizeof kSix / sizeof kSix[0]));
  pluck_tensor best = PLUCK_FIXED(position, PLUCK_SCALAR_SHAPE);
  CHECK(pluck_argmax_out(&ctx, &data, PLUCK_AXIS(0), &best, nullptr) == PLUCK_OK &&
        position[0] == 5);
  pluck_tensor least = PLUCK_ROOM(position);
  CHECK(pluck_argmin_out(&ctx, &data, PLUCK_ALL_AXES, &least, nullptr) == PLUCK_OK &&
        position[0] == 0);
  CHECK(PLUCK_QUANTIZATION(0.5F, 3).zero_point == 3);
}

}  // namespace

void use_runtime() {
  use_causes_of_new_tensors();
  use_causes_of_derived_views();
  use_causes_of_calls();
  use_temporaries();
  use_enum_constants_as_sizes();
  use_c_macros();
}
