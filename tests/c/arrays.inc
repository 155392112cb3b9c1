// The macros that take an array. Each language that they serve compiles this file.
#include "tests/c/check.h"

enum { kRows = 2, kColumns = 3 };

static bool is_room(pluck_tensor tensor, const void* data, pluck_dtype dtype, ptrdiff_t capacity) {
  return pluck_tensor_is_room(&tensor) && pluck_tensor_data(&tensor) == data &&
         pluck_view_dtype(&tensor.view) == dtype && pluck_tensor_capacity(&tensor) == capacity;
}

static pluck_error view_error(pluck_view view) { return pluck_view_error(&view); }

#define CHECK_DTYPE(type, dtype)                                    \
  do {                                                              \
    static type memory[kRows][kColumns];                            \
    CHECK(is_room(PLUCK_ROOM(memory), memory, dtype, 6));           \
    CHECK(is_room(PLUCK_ROOM_AS(memory, dtype), memory, dtype, 6)); \
  } while (0)

static void dtypes(void) {
  CHECK_DTYPE(bool, PLUCK_BOOL);
  CHECK_DTYPE(int8_t, PLUCK_I8);
  CHECK_DTYPE(uint8_t, PLUCK_U8);
  CHECK_DTYPE(int16_t, PLUCK_I16);
  CHECK_DTYPE(uint16_t, PLUCK_U16);
  CHECK_DTYPE(int32_t, PLUCK_I32);
  CHECK_DTYPE(uint32_t, PLUCK_U32);
  CHECK_DTYPE(int, PLUCK_I32);
  CHECK_DTYPE(int64_t, PLUCK_I64);
  CHECK_DTYPE(unsigned long long, PLUCK_U64);
  CHECK_DTYPE(float, PLUCK_F32);
  CHECK_DTYPE(double, PLUCK_F64);

  static uint16_t halves[5];
  CHECK(is_room(PLUCK_ROOM_AS(halves, PLUCK_F16), halves, PLUCK_F16, 5));
  CHECK(is_room(PLUCK_ROOM_AS(halves, PLUCK_BF16), halves, PLUCK_BF16, 5));
}

static void ranks(void) {
  static int16_t deep[2][1][1][1][1][1][1][1][1][1][2][3];
  static struct { float rows[4][2]; } frame;
  CHECK(is_room(PLUCK_ROOM(deep), deep, PLUCK_I16, 12));
  CHECK(is_room(PLUCK_ROOM(frame.rows), frame.rows, PLUCK_F32, 8));
  int row = 1;
  CHECK(is_room(PLUCK_ROOM(frame.rows[row++]), frame.rows[1], PLUCK_F32, 2) && row == 2);
}

// Each kind of view may reach the array's last element, and no further.
static void bounds(void) {
  static const int16_t table[kRows][kColumns] = {{1, 2, 3}, {4, 5, 6}};
  static int16_t memory[kRows][kColumns];
  static const int64_t step[] = {2};
  const pluck_list strides = {step, 1};
  const pluck_shape three = PLUCK_SHAPE(kColumns);
  for (int past = 0; past <= 1; ++past) {
    const int expected = past ? PLUCK_ERROR_INVALID_TENSOR : PLUCK_OK;
    const pluck_shape shape = PLUCK_SHAPE(6 + past);
    const ptrdiff_t at = 1 + past;
    CHECK(view_error(PLUCK_VIEW(table, shape)) == expected);
    CHECK(view_error(PLUCK_VIEW_AS(table, PLUCK_F16, shape)) == expected);
    CHECK(view_error(PLUCK_FIXED(memory, shape).view) == expected);
    CHECK(view_error(PLUCK_FIXED_AS(memory, PLUCK_F16, shape).view) == expected);
    CHECK(view_error(PLUCK_VIEW_STRIDED(table, three, strides, at)) == expected);
    CHECK(view_error(PLUCK_VIEW_STRIDED_AS(table, PLUCK_F16, three, strides, at)) == expected);
    CHECK(view_error(PLUCK_FIXED_STRIDED(memory, three, strides, at).view) == expected);
    CHECK(view_error(PLUCK_FIXED_STRIDED_AS(memory, PLUCK_F16, three, strides, at).view) ==
          expected);
  }
}

// With `sizeof` for a length, these six coordinates would seem to fit.
static void room_is_counted_in_elements(void) {
  static const int8_t ones[kRows][kColumns] = {{1, 1, 1}, {0, 0, 0}};
  static int32_t spots[2][2];
  // NOLINTBEGIN(modernize-use-nullptr): this file is C too.
  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view in = PLUCK_VIEW(ones, PLUCK_SHAPE(kRows, kColumns));
  pluck_tensor hits = PLUCK_ROOM(spots);
  CHECK(pluck_nonzero_out(&ctx, &in, &hits, NULL, NULL) == PLUCK_ERROR_OUTPUT_TOO_SMALL);
  // NOLINTEND(modernize-use-nullptr)
  CHECK(pluck_context_failure(&ctx).value == 6 && pluck_context_failure(&ctx).limit == 4);
}

static void scratch_is_counted_in_bytes(void) {
  static uint32_t words[4][2];
  static char bytes[5];
  pluck_context ctx = PLUCK_CONTEXT(words);
  CHECK(pluck_scratch_available(&ctx) == 32);
  PLUCK_SET_SCRATCH(&ctx, bytes);
  CHECK(pluck_scratch_available(&ctx) == 5 && pluck_scratch_allocate(&ctx, 1, 1) == bytes);
}

static void values(void) {
  const pluck_shape shape = PLUCK_SHAPE(kRows, kColumns, sizeof(int32_t));
  CHECK(shape.rank == 3 && shape.sizes[0] == 2 && shape.sizes[1] == 3 && shape.sizes[2] == 4);
  CHECK(PLUCK_SCALAR_SHAPE.rank == 0 && PLUCK_AXIS(kRows).axis == 2 && !PLUCK_ALL_AXES.has_axis);
  CHECK(PLUCK_QUANTIZATION(0.5F, kColumns).zero_point == 3);
}

static void test_arrays(void) {
  dtypes();
  ranks();
  bounds();
  room_is_counted_in_elements();
  scratch_is_counted_in_bytes();
  values();
}
