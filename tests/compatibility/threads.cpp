#include <pluck/c/thread_pool.h>
#include <pluck/thread_pool.h>

#include "calls.h"

void use_threads() {
  pluck::ThreadPool pool;
  const auto options = pluck::ThreadPoolOptions()
                           .set_stacks(nullptr, 0)
                           .set_spin_microseconds(0)
                           .set_min_chunk_cost(1);
  CHECK(pool.start(2, options) == 0 && pool.threads() == 2 && pool.executor()->concurrency == 2);
  pool.stop();

  pluck_thread_pool c_pool;
  const pluck_thread_pool_options c_options = PLUCK_THREAD_POOL_OPTIONS_INIT;
  CHECK(pluck_thread_pool_start(&c_pool, 2, &c_options) == 0);
  CHECK(pluck_thread_pool_threads(&c_pool) == 2 && pluck_thread_pool_executor(&c_pool) != nullptr);
  pluck_thread_pool_stop(&c_pool);
}
