// SPDX-License-Identifier: Apache-2.0
#undef PLUCK_MAX_RANK
#define PLUCK_MAX_RANK 5
#include <pluck/pluck_c.h>

int main(void) {
  const pluck_view view = pluck_view_spec(PLUCK_I8, PLUCK_SHAPE(2, 3));
  return pluck_view_error(&view);
}
