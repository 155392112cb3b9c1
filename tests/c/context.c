// SPDX-License-Identifier: Apache-2.0
// The context, and what calls do with null pointers and bad enumerators.
#include "tests/c/check.h"

static const int8_t table[3] = {10, 20, 30};
static const int32_t places[2] = {2, 3};

static pluck_view data(void) { return pluck_view_dense(table, PLUCK_I8, 3, PLUCK_SHAPE(3)); }

// With a `count` of 2, the last index is out of range.
static pluck_view indices(ptrdiff_t count) {
  return pluck_view_dense(places, PLUCK_I32, 2, PLUCK_SHAPE(count));
}

static pluck_error look_up(pluck_context* ctx, ptrdiff_t count) {
  int8_t memory[2];
  const pluck_view from = data(), at = indices(count);
  pluck_tensor out = pluck_tensor_room(memory, PLUCK_I8, 2);
  return pluck_gather_out(ctx, &from, &at, 0, &out, NULL);
}

// Whether the context holds this failure. It is cleared.
static bool refused(pluck_context* ctx, pluck_error code, const char* argument) {
  const pluck_failure failure = pluck_context_failure(ctx);
  pluck_context_clear(ctx);
  return failure.code == code && same_text(failure.argument, PLUCK_NO_MESSAGES ? "" : argument);
}

static void failures(void) {
  pluck_context ctx = pluck_context_make(NULL, 0);
  CHECK(look_up(&ctx, 2) == PLUCK_ERROR_INDEX_OUT_OF_RANGE);
  CHECK(look_up(&ctx, 1) == PLUCK_ERROR_INDEX_OUT_OF_RANGE);
  const pluck_failure failure = pluck_context_failure(&ctx);
  CHECK(same_text(failure.kernel, "gather") && !failure.value_is_unsigned);
  CHECK(failure.value == 3 && failure.limit == 3 && failure.position == 1);

  char line[128];
  const size_t length = pluck_format_failure(failure, line, sizeof line);
  CHECK(length == strlen(line) && strstr(line, "gather") != NULL);
  CHECK(pluck_format_failure(failure, NULL, sizeof line) == length);
  CHECK(same_text(pluck_error_name(PLUCK_ERROR_OVERLAP), "overlap"));

  pluck_failure own = PLUCK_FAILURE_INIT;
  own.code = PLUCK_ERROR_OVERLAP;
  own.kernel = own.argument = NULL;
  CHECK(pluck_context_fail(&ctx, own) == PLUCK_ERROR_INDEX_OUT_OF_RANGE);
  CHECK(refused(&ctx, PLUCK_ERROR_INDEX_OUT_OF_RANGE, "indices"));
  CHECK(look_up(&ctx, 1) == PLUCK_OK && pluck_context_error(&ctx) == PLUCK_OK);
  CHECK(pluck_context_fail(&ctx, own) == PLUCK_ERROR_OVERLAP);
  CHECK(refused(&ctx, PLUCK_ERROR_OVERLAP, ""));
}

static void bad_arguments(void) {
  static const pluck_view zeroed;
  int8_t memory[2];
  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view from = data(), at = indices(1);
  pluck_tensor out = pluck_tensor_room(memory, PLUCK_I8, 2);

  pluck_gather_out(&ctx, NULL, &at, 0, &out, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "data"));
  pluck_gather_out(&ctx, &zeroed, &at, 0, &out, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "data"));
  pluck_gather_out(&ctx, &from, NULL, 0, &out, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "indices"));
  pluck_gather_out(&ctx, &from, &at, 0, NULL, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "out"));
  pluck_index_out(&ctx, &from, PLUCK_VIEWS(NULL), PLUCK_LIST(0), &out, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "indices"));
  pluck_index_out(&ctx, &from, (pluck_view_list){NULL, 1}, PLUCK_LIST(0), &out, NULL);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_ARGUMENT, "indices"));

  pluck_gather_options options = PLUCK_GATHER_OPTIONS_INIT;
  options.out_of_range = 200;
  pluck_gather_out(&ctx, &from, &at, 0, &out, &options);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_ARGUMENT, "out_of_range"));

  CHECK(pluck_gather_shape(&zeroed, &at, 0, NULL).error == PLUCK_ERROR_INVALID_TENSOR);
  CHECK(pluck_gather_scratch(&from, NULL, 0, NULL).error == PLUCK_ERROR_INVALID_TENSOR);
  CHECK(pluck_nonzero_shape(NULL, NULL).count.error == PLUCK_ERROR_INVALID_TENSOR);
  CHECK(pluck_sort_scratch(&from, 200, NULL).error == PLUCK_ERROR_INVALID_ARGUMENT);

  CHECK(pluck_index_out(&ctx, &from, PLUCK_VIEWS(&at), PLUCK_LIST(0), &out, NULL) == PLUCK_OK);
  CHECK(memory[0] == 30);
  CHECK(same_shape(pluck_argmax_shape(&from, PLUCK_ALL_AXES, NULL), PLUCK_SCALAR_SHAPE));
  CHECK(pluck_argmax_shape(&from, PLUCK_AXIS(1), NULL).error == PLUCK_ERROR_INVALID_AXIS);
}

static void note_end(void* ends, int chunk, ptrdiff_t begin, ptrdiff_t end) {
  (void)begin;
  ((ptrdiff_t*)ends)[chunk] = end;
}

static void null_context(void) {
  const pluck_failure failure = PLUCK_FAILURE_INIT;
  pluck_context_clear(NULL);
  pluck_context_set_scratch(NULL, NULL, 0);
  pluck_context_set_executor(NULL, NULL);
  pluck_context_set_profiler(NULL, NULL);
  pluck_scratch_rewind(NULL, 0);
  CHECK(look_up(NULL, 1) == PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_context_failure(NULL).code == PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_context_fail(NULL, failure) == PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_scratch_allocate(NULL, 1, 1) == NULL);
  CHECK(pluck_scratch_used(NULL) == 0 && pluck_scratch_available(NULL) == 0);
  CHECK(pluck_context_bulk_execute(NULL, 1, 1, note_end, NULL) == 0);
  CHECK(!pluck_context_set_isa(NULL, pluck_context_isa(NULL)));
}

static void scratch(void) {
  int32_t memory[4];
  pluck_context ctx = pluck_context_make(memory, 8);
  CHECK(pluck_scratch_available(&ctx) == 8 && pluck_scratch_allocate(&ctx, 9, 1) == NULL);
  pluck_context_set_scratch(&ctx, memory, sizeof memory);
  CHECK(pluck_scratch_allocate(&ctx, 1, 1) == &memory[0]);
  CHECK(pluck_scratch_allocate(&ctx, 4, 4) == &memory[1] && pluck_scratch_used(&ctx) == 8);
  pluck_scratch_rewind(&ctx, 1);
  CHECK(pluck_scratch_available(&ctx) == 15);
}

static void run_backwards(void* calls, int chunks, pluck_task task, void* closure) {
  ++*(int*)calls;
  while (chunks > 0) task(closure, --chunks);
}

static void executors(void) {
  int calls = 0;
  ptrdiff_t ends[2] = {0, 0};
  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_executor plain = pluck_executor_make(run_backwards, &calls, 2);
  pluck_context_set_executor(&ctx, &plain);
  CHECK(pluck_context_bulk_execute(&ctx, 10, 1, NULL, NULL) == 0);
  CHECK(pluck_context_bulk_execute(&ctx, 10, 1, note_end, ends) == 2);
  CHECK(calls == 1 && ends[0] == 5 && ends[1] == 10);

  static const int8_t rows[2][64] = {{0, 1}, {0, 0, 1}};
  int32_t best[2];
  const pluck_view scores = pluck_view_dense(rows, PLUCK_I8, sizeof rows, PLUCK_SHAPE(2, 64));
  pluck_tensor out = pluck_tensor_room(best, PLUCK_I32, 2);
  CHECK(pluck_argmax_out(&ctx, &scores, PLUCK_AXIS(1), &out, NULL) == PLUCK_OK && calls == 1);
  const pluck_executor eager = pluck_executor_with_min_chunk_cost(&plain, 1);
  pluck_context_set_executor(&ctx, &eager);
  CHECK(pluck_argmax_out(&ctx, &scores, PLUCK_AXIS(1), &out, NULL) == PLUCK_OK && calls > 1);
  CHECK(best[0] == 1 && best[1] == 2);

  const pluck_executor serial = pluck_executor_with_min_chunk_cost(NULL, 1);
  pluck_context_set_executor(&ctx, &serial);
  CHECK(pluck_context_bulk_execute(&ctx, 10, 1, note_end, ends) == 1);
}

static void note_event(void* log, const char* kernel, pluck_profile_event event) {
  strcat(log, event == PLUCK_PROFILE_BEGIN ? "<" : ">");
  strcat(log, kernel);
}

static void profiling(void) {
  char log[64] = "";
  pluck_profiler profiler = {note_event, log};
  pluck_context ctx = pluck_context_make(NULL, 0);
  pluck_context_set_profiler(&ctx, &profiler);
  look_up(&ctx, 1);
  profiler.hook = NULL;
  look_up(&ctx, 1);
  profiler.hook = note_event;
  pluck_context_set_profiler(&ctx, NULL);
  look_up(&ctx, 1);
  CHECK(same_text(log, "<gather>gather"));
}

static void instruction_sets(void) {
  pluck_context ctx = pluck_context_make(NULL, 0);
  CHECK(pluck_context_isa(&ctx) == pluck_best_isa() && pluck_isa_available(pluck_best_isa()));
  CHECK(same_text(pluck_isa_name(PLUCK_ISA_HELIUM), "helium"));
  CHECK(!pluck_context_set_isa(&ctx, 200));
  for (pluck_isa isa = PLUCK_ISA_SCALAR; isa <= (pluck_isa)PLUCK_ISA_AVX2; ++isa) {
    CHECK(pluck_context_set_isa(&ctx, isa) == pluck_isa_available(isa));
    CHECK((pluck_context_isa(&ctx) == isa) == pluck_isa_available(isa));
  }
}

// Whichever function meets it first, a zeroed context acts as one that was made.
static void zeroed_context(void) {
  static const pluck_context zeroed;
  const pluck_failure none = pluck_context_failure(&zeroed);
  CHECK(none.code == PLUCK_OK && none.position == -1 && none.axis == -1);
  CHECK(none.kernel != NULL && same_text(none.kernel, ""));
  CHECK(none.argument != NULL && same_text(none.argument, ""));
  CHECK(pluck_context_error(&zeroed) == PLUCK_OK && pluck_scratch_available(&zeroed) == 0);
  CHECK(pluck_context_isa(&zeroed) == pluck_best_isa());

  pluck_context ctx = zeroed;
  CHECK(look_up(&ctx, 1) == PLUCK_OK && pluck_context_failure(&ctx).argument != NULL);
  CHECK(pluck_context_isa(&ctx) == pluck_best_isa());

  ctx = zeroed;
  CHECK(pluck_gather_out(&ctx, NULL, NULL, 0, NULL, NULL) == PLUCK_ERROR_INVALID_TENSOR);
  CHECK(pluck_context_failure(&ctx).position == -1);
  CHECK(refused(&ctx, PLUCK_ERROR_INVALID_TENSOR, "data"));

  ctx = zeroed;
  pluck_context_clear(&ctx);
  CHECK(pluck_context_isa(&ctx) == pluck_best_isa());

  // A setting made first survives the first call.
  static const pluck_executor serial;
  unsigned char scratch[24];
  ctx = zeroed;
  PLUCK_SET_SCRATCH(&ctx, scratch);
  pluck_context_set_executor(&ctx, &serial);
  CHECK(look_up(&ctx, 1) == PLUCK_OK && pluck_scratch_available(&ctx) == sizeof scratch);
}

void test_context(void) {
  zeroed_context();
  failures();
  bad_arguments();
  null_context();
  scratch();
  executors();
  profiling();
  instruction_sets();
}
