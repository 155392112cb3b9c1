// SPDX-License-Identifier: Apache-2.0
// Dtypes, shapes, coordinates and views.
#include "tests/c/check.h"

static const int16_t numbers[6] = {0, 1, 2, 3, 4, 5};

static pluck_error error_of(pluck_view view) { return pluck_view_error(&view); }

// Whether `view` has this shape and, in row-major order, these elements.
static bool holds(pluck_view view, pluck_shape shape, pluck_list expected) {
  int64_t at[PLUCK_MAX_RANK] = {0};
  size_t seen = 0;
  bool same = same_shape(pluck_view_shape(&view), shape);
  for (bool more = same; more; more = pluck_next_coordinate(shape, at)) {
    const int16_t* element = pluck_view_data(&view);
    for (int axis = 0; axis < shape.rank; ++axis) {
      element += at[axis] * pluck_view_stride(&view, axis);
    }
    same = same && seen < expected.length && *element == expected.values[seen++];
  }
  return same && seen == expected.length;
}

static void dtypes(void) {
  CHECK(pluck_dtype_size(PLUCK_BF16) == 2 && pluck_dtype_size(PLUCK_U64) == 8);
  CHECK(pluck_dtype_size(200) == 0);
  CHECK(same_text(pluck_dtype_name(PLUCK_F32), "f32"));
  CHECK(same_text(pluck_dtype_name(200), "unknown"));
  CHECK(pluck_f16_from_float(1.5F) == 0x3E00 && pluck_f16_to_float(0xC000) == -2.0F);
  CHECK(pluck_bf16_from_float(1.5F) == 0x3FC0 && pluck_bf16_to_float(0x4040) == 3.0F);
}

static void shapes(void) {
  int evaluations = 0;
  CHECK(pluck_shape_count(PLUCK_SHAPE(++evaluations, 7)) == 7);
  CHECK(PLUCK_LIST(++evaluations).length == 1);
  CHECK(evaluations == 2);
  CHECK(pluck_shape_count(PLUCK_SCALAR_SHAPE) == 1);

  const pluck_shape refused[] = {PLUCK_SHAPE(2, -1),
                                 PLUCK_SHAPE(PTRDIFF_MAX, 2),
                                 {PLUCK_OK, -1, {0}},
                                 {PLUCK_OK, PLUCK_MAX_RANK + 1, {0}}};
  for (size_t i = 0; i < PLUCK_LENGTH(refused); ++i) {
    int64_t at[2] = {0, 0};
    CHECK(pluck_shape_count(refused[i]) == 0);
    CHECK(error_of(pluck_view_spec(PLUCK_I8, refused[i])) == PLUCK_ERROR_INVALID_TENSOR);
    CHECK(i > 2 || !pluck_next_coordinate(refused[i], at));
  }
  const pluck_shape failed = {PLUCK_ERROR_INVALID_AXIS, 0, {0}};
  CHECK(error_of(pluck_view_spec(PLUCK_I8, failed)) == PLUCK_ERROR_INVALID_AXIS);
}

static void coordinates(void) {
  const pluck_shape shape = PLUCK_SHAPE(2, 3);
  int64_t at[2] = {9, 9};
  ptrdiff_t number = -1;
  CHECK(pluck_index_to_coordinate(shape, 6, at) == PLUCK_ERROR_INDEX_OUT_OF_RANGE && at[0] == 9);
  CHECK(!pluck_next_coordinate(shape, at) && at[1] == 9);
  CHECK(pluck_index_to_coordinate(shape, 5, at) == PLUCK_OK && at[0] == 1 && at[1] == 2);
  CHECK(!pluck_next_coordinate(shape, at) && at[0] == 1 && at[1] == 2);
  CHECK(!pluck_next_coordinate(shape, NULL));
  CHECK(pluck_coordinate_to_index(shape, PLUCK_LIST(1), &number) == PLUCK_ERROR_SHAPE_MISMATCH);
  CHECK(pluck_coordinate_to_index(shape, PLUCK_LIST(1, 1), &number) == PLUCK_OK && number == 4);
  CHECK(pluck_coordinate_to_offset(shape, PLUCK_LIST(10, -1), PLUCK_LIST(1, 2), &number) == 0);
  CHECK(number == 8);

  const pluck_list origin = PLUCK_LIST(0, 0);
  CHECK(pluck_index_to_coordinate(shape, 0, NULL) == PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_coordinate_to_index(shape, origin, NULL) == PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_coordinate_to_offset(shape, origin, origin, NULL) == PLUCK_ERROR_INVALID_ARGUMENT);
}

static void making_views(void) {
  const pluck_view view = pluck_view_dense(numbers, PLUCK_I16, 6, PLUCK_SHAPE(2, 3));
  CHECK(holds(view, PLUCK_SHAPE(2, 3), PLUCK_LIST(0, 1, 2, 3, 4, 5)));
  CHECK(pluck_view_dtype(&view) == PLUCK_I16 && pluck_view_is_dense(&view));
  CHECK(pluck_view_rank(&view) == 2 && pluck_view_count(&view) == 6);
  CHECK(pluck_view_size(&view, -1) == 3 && pluck_view_size(&view, 2) == 0);

  const pluck_shape three = PLUCK_SHAPE(3);
  const pluck_view odd = pluck_view_strided(numbers, PLUCK_I16, 6, three, PLUCK_LIST(-2), 5);
  CHECK(holds(odd, three, PLUCK_LIST(5, 3, 1)) && !pluck_view_is_dense(&odd));
  CHECK(error_of(pluck_view_dense(numbers, PLUCK_I16, PLUCK_UNKNOWN_LENGTH, three)) == PLUCK_OK);

  const pluck_view refused[] = {
      pluck_view_dense(numbers, PLUCK_I16, 2, three),
      pluck_view_dense(NULL, PLUCK_I16, 6, three),
      pluck_view_dense(numbers, 200, 6, three),
      pluck_view_strided(numbers, PLUCK_I16, 6, three, PLUCK_LIST(3), 0),
      pluck_view_strided(numbers, PLUCK_I16, 6, three, (pluck_list){NULL, 1}, 0),
      pluck_view_flip(NULL, 0),
      pluck_tensor_flip(NULL, 0).view,
      {{0}}};
  for (size_t i = 0; i < PLUCK_LENGTH(refused); ++i) {
    CHECK(pluck_view_error(&refused[i]) == PLUCK_ERROR_INVALID_TENSOR);
    CHECK(pluck_view_count(&refused[i]) == 0);
    CHECK(error_of(pluck_view_unsqueeze(&refused[i], 0)) == PLUCK_ERROR_INVALID_TENSOR);
  }
  CHECK(pluck_view_data(NULL) == NULL && pluck_tensor_data(NULL) == NULL);
  CHECK(!pluck_tensor_is_room(NULL) && pluck_tensor_capacity(NULL) == 0);
}

// The tensors' functions are made of the views' own, so this covers both.
static void derived_views(void) {
  int16_t memory[6] = {0, 1, 2, 3, 4, 5};
  const pluck_tensor all = pluck_tensor_fixed(memory, PLUCK_I16, 6, PLUCK_SHAPE(2, 3));
  const pluck_tensor row = pluck_tensor_narrow(&all, 0, 1, 1);
  const pluck_list last_row = PLUCK_LIST(3, 4, 5);
  CHECK(holds(row.view, PLUCK_SHAPE(1, 3), last_row));
  CHECK(holds(pluck_tensor_squeeze(&row, 0).view, PLUCK_SHAPE(3), last_row));
  CHECK(holds(pluck_tensor_unsqueeze(&row, -1).view, PLUCK_SHAPE(1, 3, 1), last_row));
  CHECK(holds(pluck_tensor_reshape(&row, PLUCK_SHAPE(3, 1)).view, PLUCK_SHAPE(3, 1), last_row));
  CHECK(holds(pluck_tensor_flip(&row, 1).view, PLUCK_SHAPE(1, 3), PLUCK_LIST(5, 4, 3)));
  CHECK(holds(pluck_tensor_select(&all, 1, -1).view, PLUCK_SHAPE(2), PLUCK_LIST(2, 5)));
  CHECK(holds(pluck_tensor_permute(&all, PLUCK_LIST(1, 0)).view, PLUCK_SHAPE(3, 2),
              PLUCK_LIST(0, 3, 1, 4, 2, 5)));
  CHECK(holds(pluck_tensor_broadcast(&row, PLUCK_SHAPE(2, 3)).view, PLUCK_SHAPE(2, 3),
              PLUCK_LIST(3, 4, 5, 3, 4, 5)));
  CHECK(holds(pluck_tensor_slice(&row, 1, 1, PTRDIFF_MAX, 1).view, PLUCK_SHAPE(1, 2),
              PLUCK_LIST(4, 5)));
  CHECK(holds(pluck_tensor_slice(&row, 1, PTRDIFF_MAX, PTRDIFF_MIN, -2).view, PLUCK_SHAPE(1, 2),
              PLUCK_LIST(5, 3)));
  CHECK(error_of(pluck_tensor_select(&all, 2, 0).view) == PLUCK_ERROR_INVALID_AXIS);

  const pluck_tensor room = pluck_tensor_room(memory, PLUCK_I16, 6);
  const pluck_tensor of_room = pluck_tensor_flip(&room, 0);
  const pluck_tensor gapped =
      pluck_tensor_strided(memory, PLUCK_I16, 6, PLUCK_SHAPE(2), PLUCK_LIST(3), 1);
  CHECK(pluck_tensor_is_room(&room) && pluck_tensor_capacity(&room) == 6);
  CHECK(same_shape(pluck_view_shape(&room.view), PLUCK_SHAPE(0)));
  CHECK(!pluck_tensor_is_room(&of_room) && !pluck_tensor_is_room(&gapped));
  CHECK(pluck_tensor_data(&gapped) == &memory[1] && pluck_tensor_capacity(&gapped) == 2);
}

void test_views(void) {
  dtypes();
  shapes();
  coordinates();
  making_views();
  derived_views();
}
