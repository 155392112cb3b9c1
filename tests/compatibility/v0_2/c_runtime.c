// SPDX-License-Identifier: Apache-2.0
// The macros that take arrays, zeroed contexts, and the causes of failures.
#include "c_calls.h"

#if PLUCK_MEMORY_PROFILE != PLUCK_MEMORY_SMALL && PLUCK_MEMORY_PROFILE != PLUCK_MEMORY_LARGE
#error "there are two memory profiles"
#endif

static void use_arrays(void) {
  const int32_t grid[2][2] = {{1, 2}, {3, 4}};
  int32_t copy[2][2] = {{0}};
  const pluck_view rows = PLUCK_VIEW(grid, PLUCK_SHAPE(2, 2));
  const pluck_view columns = PLUCK_VIEW_STRIDED(grid, PLUCK_SHAPE(2, 2), PLUCK_LIST(1, 2), 0);
  pluck_tensor fixed = PLUCK_FIXED(copy, PLUCK_SHAPE(2, 2));
  pluck_tensor backwards = PLUCK_FIXED_STRIDED(copy, PLUCK_SHAPE(2, 2), PLUCK_LIST(-2, -1), 3);
  const pluck_tensor all = PLUCK_ROOM(copy);
  pluck_context ctx = PLUCK_CONTEXT(arena);
  CHECK(pluck_tensor_capacity(&all) == 4 && pluck_view_dtype(&all.view) == PLUCK_I32);
  CHECK(pluck_scratch_available(&ctx) == sizeof arena);
  CHECK(pluck_copy_out(&ctx, &columns, &fixed) == PLUCK_OK && HOLDS(fixed, 1, 3, 2, 4));
  CHECK(pluck_copy_out(&ctx, &rows, &backwards) == PLUCK_OK && HOLDS(fixed, 4, 3, 2, 1));
}

static void use_arrays_with_a_dtype(void) {
  // The bits of 1 and 2 as f16.
  const uint16_t halves[] = {0x3C00, 0x4000};
  uint16_t result[2] = {0};
  const pluck_view data = PLUCK_VIEW_AS(halves, PLUCK_F16, PLUCK_SHAPE(2));
  const pluck_view last =
      PLUCK_VIEW_STRIDED_AS(halves, PLUCK_F16, PLUCK_SHAPE(1), PLUCK_LIST(1), 1);
  pluck_tensor room = PLUCK_ROOM_AS(result, PLUCK_F16);
  pluck_tensor first = PLUCK_FIXED_AS(result, PLUCK_F16, PLUCK_SHAPE(1));
  pluck_tensor backwards =
      PLUCK_FIXED_STRIDED_AS(result, PLUCK_F16, PLUCK_SHAPE(2), PLUCK_LIST(-1), 1);
  static pluck_context zeroed;
  CHECK(pluck_neg_out(&zeroed, &data, &room) == PLUCK_OK && pluck_f16_to_float(result[1]) == -2);
  CHECK(pluck_neg_out(&zeroed, &last, &first) == PLUCK_OK && pluck_f16_to_float(result[0]) == -2);
  CHECK(pluck_neg_out(&zeroed, &data, &backwards) == PLUCK_OK &&
        pluck_f16_to_float(result[1]) == -1);
  PLUCK_SET_SCRATCH(&zeroed, result);
  CHECK(pluck_scratch_available(&zeroed) == sizeof result);
}

static void use_causes(void) {
  static const pluck_cause kInOrder[] = {PLUCK_CAUSE_NONE,
                                         PLUCK_CAUSE_UNASSIGNED,
                                         PLUCK_CAUSE_FAILED_SHAPE,
                                         PLUCK_CAUSE_NO_DATA,
                                         PLUCK_CAUSE_NULL_DATA,
                                         PLUCK_CAUSE_MISALIGNED,
                                         PLUCK_CAUSE_PAST_BUFFER,
                                         PLUCK_CAUSE_BEFORE_BUFFER,
                                         PLUCK_CAUSE_OUTSIDE_MEMORY,
                                         PLUCK_CAUSE_UNKNOWN_LENGTH,
                                         PLUCK_CAUSE_UNKNOWN_DTYPE,
                                         PLUCK_CAUSE_TOO_MANY_AXES,
                                         PLUCK_CAUSE_NEGATIVE_SIZE,
                                         PLUCK_CAUSE_TOO_MANY_ELEMENTS,
                                         PLUCK_CAUSE_TOO_MANY_BYTES,
                                         PLUCK_CAUSE_STRIDE_COUNT,
                                         PLUCK_CAUSE_STRIDE_OVERFLOW,
                                         PLUCK_CAUSE_BAD_LIST,
                                         PLUCK_CAUSE_VIEW_AXIS,
                                         PLUCK_CAUSE_PERMUTE_LENGTH,
                                         PLUCK_CAUSE_PERMUTE_REPEAT,
                                         PLUCK_CAUSE_RESHAPE_COUNT,
                                         PLUCK_CAUSE_RESHAPE_STRIDES,
                                         PLUCK_CAUSE_SLICE_STEP,
                                         PLUCK_CAUSE_NARROW_START,
                                         PLUCK_CAUSE_NARROW_LENGTH,
                                         PLUCK_CAUSE_SELECT_INDEX,
                                         PLUCK_CAUSE_SQUEEZE_SIZE,
                                         PLUCK_CAUSE_BROADCAST_RANK,
                                         PLUCK_CAUSE_BROADCAST_SIZE,
                                         PLUCK_CAUSE_EXPIRED_TEMPORARY,
                                         PLUCK_CAUSE_RANK,
                                         PLUCK_CAUSE_SIZE,
                                         PLUCK_CAUSE_SIZE_TOO_LARGE,
                                         PLUCK_CAUSE_SIZE_TOO_SMALL,
                                         PLUCK_CAUSE_BAD_REAL,
                                         PLUCK_CAUSE_NOT_A_SCALE,
                                         PLUCK_CAUSE_NOT_A_FRACTION,
                                         PLUCK_CAUSE_SCALE_OF_FLOATS};
  for (size_t i = 0; i < PLUCK_LENGTH(kInOrder); ++i) CHECK(kInOrder[i] == i);

  const float values[] = {1, 2};
  const pluck_view data = VECTOR(values);
  const pluck_view squeezed = pluck_view_squeeze(&data, 0);
  pluck_context ctx = pluck_context_make(NULL, 0);
  pluck_neg_out(&ctx, &squeezed, &floats);
  pluck_failure failure = pluck_context_failure(&ctx);
  CHECK(failure.cause == PLUCK_CAUSE_SQUEEZE_SIZE && failure.axis == 0 && failure.value == 2);
  pluck_context_clear(&ctx);
  pluck_quantize_out(&ctx, &data, PLUCK_QUANTIZATION(-1, 0), &bytes);
  failure = pluck_context_failure(&ctx);
  CHECK(failure.cause == PLUCK_CAUSE_NOT_A_SCALE && failure.real == -1);
}

void use_runtime(void) {
  use_arrays();
  use_arrays_with_a_dtype();
  use_causes();
}
