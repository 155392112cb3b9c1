// SPDX-License-Identifier: Apache-2.0
#include <pluck/thread_pool.h>

#include <cerrno>
#include <vector>

#include "calls.h"

void use_threads() {
  CHECK(ThreadPool::stack_bytes(1) == 0);
  std::vector<unsigned char> stacks(ThreadPool::stack_bytes(2));
  ThreadPool pool;
  CHECK(pool.start(2, ThreadPoolOptions().set_stacks(stacks.data(), 1024)) == EINVAL);
  CHECK(pool.start(2, ThreadPoolOptions().set_stacks(stacks.data(), stacks.size())) == 0);
  CHECK(pool.threads() == 2);
}
