// SPDX-License-Identifier: Apache-2.0
#include <errno.h>
#include <pluck/c/thread_pool.h>
#include <stdlib.h>

#include "c_calls.h"

void use_threads(void) {
  static pluck_thread_pool pool;
  const size_t size = pluck_thread_pool_stack_bytes(2);
  void* const stacks = malloc(size);
  const pluck_thread_pool_options options =
      PLUCK_THREAD_POOL_OPTIONS(.stacks = stacks, .stack_bytes = size);
  CHECK(pluck_thread_pool_stack_bytes(1) == 0 && options.spin_microseconds == 100);
  CHECK(pluck_thread_pool_start(&pool, 2, &options) == 0);
  CHECK(pluck_thread_pool_start(&pool, 3, NULL) == EBUSY && pluck_thread_pool_threads(&pool) == 2);
  pluck_thread_pool_stop(&pool);
  free(stacks);
}
