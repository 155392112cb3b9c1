#include <pluck/pluck_c.h>
#include <stdint.h>

int main(void) {
  static const int8_t table[] = {10, 20, 30, 40};
  static const int32_t picks[] = {3, -4};
  int8_t picked[2] = {0};

  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view data = pluck_view_dense(table, PLUCK_I8, 4, PLUCK_SHAPE(4));
  const pluck_view indices = pluck_view_dense(picks, PLUCK_I32, 2, PLUCK_SHAPE(2));
  pluck_tensor out = pluck_tensor_room(picked, PLUCK_I8, 2);
  const pluck_error error = pluck_gather_out(&ctx, &data, &indices, /*axis=*/0, &out, NULL);
  return error == PLUCK_OK && picked[0] == 40 && picked[1] == 10 ? 0 : 1;
}
