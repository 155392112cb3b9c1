// SPDX-License-Identifier: Apache-2.0
#include <pluck/pluck_c.h>
#include <stdint.h>

int main(void) {
  static const int8_t table[] = {10, 20, 30, 40};
  static const int32_t picks[] = {3, -4};
  int8_t picked[2] = {0};

  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view data = PLUCK_VIEW(table, PLUCK_SHAPE(4));
  const pluck_view indices = PLUCK_VIEW(picks, PLUCK_SHAPE(2));
  pluck_tensor out = PLUCK_ROOM(picked);
  const pluck_error error = pluck_gather_out(&ctx, &data, &indices, /*axis=*/0, &out, NULL);
  return error == PLUCK_OK && picked[0] == 40 && picked[1] == 10 ? 0 : 1;
}
