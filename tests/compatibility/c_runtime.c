#include <pluck/pluck_c.h>
#include <string.h>

#include "check.h"

static void use_types(void) {
  CHECK(pluck_dtype_size(PLUCK_BF16) == 2 && strcmp(pluck_dtype_name(PLUCK_U8), "u8") == 0);
  CHECK(pluck_f16_to_float(pluck_f16_from_float(2)) == 2);
  CHECK(pluck_bf16_to_float(pluck_bf16_from_float(2)) == 2);
  CHECK(strcmp(pluck_error_name(PLUCK_ERROR_OVERLAP), "overlap") == 0);
  CHECK(strcmp(pluck_isa_name(PLUCK_ISA_NEON), "neon") == 0);
}

static void use_shapes(void) {
  const pluck_shape shape = PLUCK_SHAPE(2, 3);
  int64_t at[2] = {0, 0};
  ptrdiff_t found = 0;
  CHECK(shape.error == PLUCK_OK && shape.rank == 2 && shape.sizes[1] == 3);
  CHECK(pluck_shape_count(shape) == 6 && pluck_shape_count(PLUCK_SCALAR_SHAPE) == 1);
  CHECK(pluck_index_to_coordinate(shape, 4, at) == PLUCK_OK && pluck_next_coordinate(shape, at));
  CHECK(pluck_coordinate_to_index(shape, (pluck_list){at, PLUCK_LENGTH(at)}, &found) == PLUCK_OK &&
        found == 5);
  CHECK(pluck_coordinate_to_offset(shape, PLUCK_LIST(1, 2), PLUCK_LIST(1, 1), &found) == PLUCK_OK &&
        found == 3);
}

// Each of the derived views, of a view and of a tensor.
#define DERIVE(name, count, ...)                      \
  view = pluck_view_##name(&fixed.view, __VA_ARGS__); \
  tensor = pluck_tensor_##name(&fixed, __VA_ARGS__);  \
  CHECK(pluck_view_count(&view) == (count) && pluck_view_count(&tensor.view) == (count))

static void use_views(void) {
  float memory[6] = {0};
  const pluck_tensor fixed = pluck_tensor_fixed(memory, PLUCK_F32, 6, PLUCK_SHAPE(1, 6));
  pluck_tensor tensor = pluck_tensor_room(memory, PLUCK_F32, 6);
  pluck_view view = pluck_view_dense(memory, PLUCK_F32, PLUCK_UNKNOWN_LENGTH, PLUCK_SHAPE(2, 3));
  CHECK(pluck_tensor_is_room(&tensor) && pluck_tensor_capacity(&tensor) == 6);
  CHECK(pluck_view_error(&view) == PLUCK_OK && pluck_view_dtype(&view) == PLUCK_F32);
  CHECK(pluck_view_rank(&view) == 2 && pluck_view_shape(&view).sizes[0] == 2);
  CHECK(pluck_view_size(&view, 1) == 3 && pluck_view_stride(&view, 0) == 3 &&
        pluck_view_is_dense(&view));
  view = pluck_view_strided(memory, PLUCK_F32, 6, PLUCK_SHAPE(2), PLUCK_LIST(2), 1);
  tensor = pluck_tensor_strided(memory, PLUCK_F32, 6, PLUCK_SHAPE(2), PLUCK_LIST(2), 1);
  CHECK(pluck_view_data(&view) == memory + 1 && pluck_tensor_data(&tensor) == memory + 1);
  view = pluck_view_spec(PLUCK_I8, PLUCK_SHAPE(4));
  CHECK(pluck_view_count(&view) == 4);
  DERIVE(permute, 6, PLUCK_LIST(1, 0));
  DERIVE(reshape, 6, PLUCK_SHAPE(3, 2));
  DERIVE(slice, 3, 1, 0, 6, 2);
  DERIVE(narrow, 2, 1, 1, 2);
  DERIVE(select, 1, 1, 5);
  DERIVE(flip, 6, 1);
  DERIVE(squeeze, 6, 0);
  DERIVE(unsqueeze, 6, 0);
  DERIVE(broadcast, 12, PLUCK_SHAPE(2, 6));
}

static void run_in_turn(void* self, int chunks, pluck_task task, void* closure) {
  (void)self;
  while (chunks-- > 0) task(closure, chunks);
}

static void add_items(void* total, int chunk, ptrdiff_t begin, ptrdiff_t end) {
  (void)chunk;
  *(ptrdiff_t*)total += end - begin;
}

static void count_events(void* user, const char* kernel, pluck_profile_event event) {
  (void)kernel;
  *(int*)user += event == PLUCK_PROFILE_BEGIN ? 1 : 10;
}

static void use_context(void) {
  int64_t arena[4];
  ptrdiff_t items = 0;
  int events = 0;
  char line[96];
  const pluck_profiler profiler = {count_events, &events};
  const pluck_executor plain = pluck_executor_make(run_in_turn, NULL, 2);
  const pluck_executor eager = pluck_executor_with_min_chunk_cost(&plain, 1);
  pluck_failure failure = PLUCK_FAILURE_INIT;
  pluck_context ctx = pluck_context_make(NULL, 0);

  pluck_context_set_scratch(&ctx, arena, sizeof arena);
  CHECK(pluck_scratch_allocate(&ctx, 8, 4) == arena && pluck_scratch_used(&ctx) == 8);
  pluck_scratch_rewind(&ctx, 0);
  CHECK(pluck_scratch_available(&ctx) == sizeof arena);
  CHECK(pluck_isa_available(pluck_context_isa(&ctx)) &&
        pluck_context_set_isa(&ctx, pluck_best_isa()));
  pluck_context_set_executor(&ctx, &eager);
  CHECK(pluck_context_bulk_execute(&ctx, 10, 1, add_items, &items) == 2 && items == 10);

  pluck_context_set_profiler(&ctx, &profiler);
  CHECK(pluck_copy_out(&ctx, NULL, NULL) == PLUCK_ERROR_INVALID_TENSOR && events == 11);
  failure = pluck_context_failure(&ctx);
  CHECK(failure.code == pluck_context_error(&ctx) && strcmp(failure.kernel, "copy") == 0);
  CHECK(pluck_format_failure(failure, line, sizeof line) == strlen(line));
  pluck_context_clear(&ctx);
  CHECK(pluck_context_error(&ctx) == PLUCK_OK && pluck_context_fail(&ctx, failure) == failure.code);
}

void use_c_runtime(void) {
  use_types();
  use_shapes();
  use_views();
  use_context();
}
