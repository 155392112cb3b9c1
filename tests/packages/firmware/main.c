// SPDX-License-Identifier: Apache-2.0
// The firmware of the packages that have no sketch. It shows that the settings reach C too.
#include <pluck/pluck_c.h>
#include <stdint.h>
#include <stdio.h>

int check_package(void);

int main(void) {
  static const int8_t table[] = {10, 20, 30, 40};
  static const int32_t picks[] = {3, -4};
  int8_t picked[2] = {0};

  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view data = PLUCK_VIEW(table, PLUCK_SHAPE(4));
  const pluck_view indices = PLUCK_VIEW(picks, PLUCK_SHAPE(2));
  pluck_tensor out = PLUCK_ROOM(picked);
  if (pluck_gather_out(&ctx, &data, &indices, /*axis=*/0, &out, NULL) != PLUCK_OK) return 1;
  printf("picked %d and %d\n", picked[0], picked[1]);
  return check_package();
}
