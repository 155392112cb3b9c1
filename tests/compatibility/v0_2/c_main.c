// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

pluck_tensor floats, more_floats, integers, more_integers, signed_bytes, bytes;

pluck_context context_for(pluck_scratch_size need) {
  CHECK(need.error == PLUCK_OK && need.least <= need.best && need.least <= sizeof arena);
  return pluck_context_make(arena, need.least);
}

bool has_shape(const pluck_tensor* tensor, pluck_shape shape) {
  bool same = shape.error == PLUCK_OK && shape.rank == pluck_view_rank(&tensor->view);
  for (int axis = 0; same && axis < shape.rank; ++axis) {
    same = shape.sizes[axis] == pluck_view_size(&tensor->view, axis);
  }
  return same;
}

bool holds(const pluck_tensor* tensor, const double* expected, size_t length) {
  const pluck_view* const view = &tensor->view;
  return are_values(pluck_view_data(view), pluck_view_dtype(view), pluck_view_count(view), expected,
                    length);
}

int main(void) {
  static float float_memory[2][32];
  static int32_t integer_memory[2][32];
  static int8_t signed_memory[32];
  static uint8_t byte_memory[32];
  floats = PLUCK_ROOM(float_memory[0]);
  more_floats = PLUCK_ROOM(float_memory[1]);
  integers = PLUCK_ROOM(integer_memory[0]);
  more_integers = PLUCK_ROOM(integer_memory[1]);
  signed_bytes = PLUCK_ROOM(signed_memory);
  bytes = PLUCK_ROOM(byte_memory);

  use_runtime();
  use_options();
  use_elementwise();
  use_quantized();
  use_reductions();
  use_layout();
  use_camera();
  use_detectors();
  use_decoders();
#ifdef HAS_THREAD_POOL
  use_threads();
#endif
  return report();
}
